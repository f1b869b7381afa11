"""Shears one OpenSees element of material 1, and prints its strains and stresses as JSON.

Run in a process of its own, since OpenSees exits on bad input: simple_shear.py MATERIAL.py P
"""

import json
import sys
from pathlib import Path

import numpy as np
import openseespy.opensees as ops

script = Path(sys.argv[1]).read_text(encoding="utf-8")
# The pressure-dependent material has our curve only under an isotropic p′, which takes a brick.
confined = "PressureDependMultiYield" in script
corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
if confined:
    corners = [(*corner, z) for z in (0.0, 1.0) for corner in corners]
    script = script.replace("\n    1, 2, ", "\n    1, 3, ")
ops.model("basic", "-ndm", len(corners[0]), "-ndf", len(corners[0]))
exec(script)
for node, corner in enumerate(corners, 1):
    ops.node(node, *corner)
if confined:
    ops.element("stdBrick", 1, *range(1, 9), 1)
else:
    ops.element("quad", 1, *range(1, 5), 1.0, "PlaneStrain", 1)
ops.constraints("Penalty", 1e16, 1e16)
ops.test("NormDispIncr", 1e-9, 50)
ops.algorithm("Newton")
ops.system("FullGeneral")
ops.numberer("Plain")
ops.integrator("LoadControl", 1.0)
ops.analysis("Static")
ops.timeSeries("Constant", 1)


def impose(squeeze, shear):
    """Moves every corner further, and returns the stresses xx, yy, zz and xy."""
    ops.remove("loadPattern", 1)
    ops.pattern("Plain", 1, 1)
    for node, corner in enumerate(corners, 1):
        for axis, place in enumerate(corner):
            ops.sp(node, axis + 1, shear * corner[1] * (axis == 0) - squeeze * place)
    if ops.analyze(1):
        sys.exit("the step did not converge")
    return ops.eleResponse(1, "material", "1", "stress")[:4]


if confined:
    reached = -impose(1e-6, 0)[0]
    impose(1e-6 * (float(sys.argv[2]) / reached - 1), 0)
ops.updateMaterialStage("-material", 1, "-stage", 1)
strains = np.geomspace(2e-6, 0.1, 300)
stresses = [impose(0, step)[3] for step in np.diff(strains, prepend=0).tolist()]
print(json.dumps([strains.tolist(), stresses]), flush=True)
