"""Shear stiffness against strain for sands and gravels, from a few classification values."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shearcurve.errors import InputError as InputError
from shearcurve.version import VERSION

if TYPE_CHECKING:
    from shearcurve.correlations.damping import damping as damping
    from shearcurve.correlations.published import EQUATIONS as EQUATIONS
    from shearcurve.correlations.strength import bend as bend
    from shearcurve.correlations.strength import implied_friction_angle as implied_friction_angle
    from shearcurve.curve import Curve as Curve
    from shearcurve.data.dataset import Dataset as Dataset
    from shearcurve.data.locate import find_dataset as find_dataset
    from shearcurve.data.reading import read_dataset as read_dataset
    from shearcurve.exports.formats import export as export
    from shearcurve.networks.model import Model as Model
    from shearcurve.networks.regressor import ShearCurveRegressor as ShearCurveRegressor
    from shearcurve.networks.training import train as train
    from shearcurve.report import Report as Report
    from shearcurve.site.borehole import profile as profile
    from shearcurve.site.prediction import predict as predict
    from shearcurve.site.profile import Profile as Profile
    from shearcurve.studies.catalogue import study as study
    from shearcurve.validation.accuracy import validate as validate

__version__ = VERSION

# Each name is imported when it is first used: the page starts sooner, and never meets scikit-learn.
_HOMES = {
    "Curve": "curve",
    "Dataset": "data.dataset",
    "EQUATIONS": "correlations.published",
    "Model": "networks.model",
    "Profile": "site.profile",
    "Report": "report",
    "ShearCurveRegressor": "networks.regressor",
    "bend": "correlations.strength",
    "damping": "correlations.damping",
    "export": "exports.formats",
    "find_dataset": "data.locate",
    "implied_friction_angle": "correlations.strength",
    "predict": "site.prediction",
    "profile": "site.borehole",
    "read_dataset": "data.reading",
    "study": "studies.catalogue",
    "train": "networks.training",
    "validate": "validation.accuracy",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return ["InputError", "__version__", *_HOMES]
