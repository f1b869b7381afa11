"""Imports run one way."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "py" / "shearcurve"
LEVELS = [
    "version errors arrays quantity soil curve report jobs",
    "data",
    "networks correlations",
    "validation site",
    "studies",
    "exports",
    "cli bridge",
    "__init__ __main__",
]
LEVEL = {name: level for level, names in enumerate(LEVELS) for name in names.split()}


def test_no_module_imports_from_a_level_above_it():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("shearcurve."):
                assert LEVEL[node.module.split(".")[1]] <= LEVEL[own], (
                    f"{path} imports {node.module}"
                )
