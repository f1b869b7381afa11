"""Shear stiffness against strain for sands and gravels, from a few classification values."""

from typing import Any

from shearcurve.correlations.damping import damping
from shearcurve.correlations.published import EQUATIONS
from shearcurve.correlations.strength import bend, implied_friction_angle
from shearcurve.curve import Curve
from shearcurve.data.dataset import Dataset
from shearcurve.data.locate import find_dataset
from shearcurve.data.reading import read_dataset
from shearcurve.errors import InputError
from shearcurve.exports.formats import export
from shearcurve.networks.model import Model
from shearcurve.networks.training import train
from shearcurve.report import Report
from shearcurve.site.prediction import predict
from shearcurve.site.profile import Profile, profile
from shearcurve.studies.catalogue import study
from shearcurve.validation.accuracy import validate
from shearcurve.version import VERSION as __version__

__all__ = [
    "EQUATIONS",
    "Curve",
    "Dataset",
    "InputError",
    "Model",
    "Profile",
    "Report",
    "__version__",
    "bend",
    "damping",
    "export",
    "find_dataset",
    "implied_friction_angle",
    "predict",
    "profile",
    "read_dataset",
    "study",
    "train",
    "validate",
]


def __getattr__(name: str) -> Any:
    """`ShearCurveRegressor` is imported on demand, since it brings in scikit-learn."""
    if name == "ShearCurveRegressor":
        from shearcurve.networks.regressor import ShearCurveRegressor

        return ShearCurveRegressor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
