"""Everything that the Profile tab shows, and the ways in which layers enter it."""

from collections.abc import Iterator
from typing import Any

from shearcurve.bridge.work import Work
from shearcurve.correlations.damping import damping_note
from shearcurve.correlations.strength import implied_friction_angle
from shearcurve.curve import strain_grid
from shearcurve.data.header_rows import NoHeaderError
from shearcurve.data.sheets import text_rows
from shearcurve.data.table import TextTable, tidy
from shearcurve.errors import InputError
from shearcurve.exports.charts import profile_figures
from shearcurve.quantity import exact
from shearcurve.report import number
from shearcurve.site.borehole import profile_of
from shearcurve.site.layer_files import read_layer_table
from shearcurve.site.layers import GRID, LAYERS, MOST_LAYERS, from_grid, to_grid
from shearcurve.site.profile import Layer, Profile

Grid = list[list[str]]
_MOST_NOTES = 40


def _grid(work: Work) -> Grid:
    rows = [line.split("\t") for line in work.link.get("layers", "").split("\n")]
    return [row + [""] * (len(GRID) - len(row)) for row in rows]


def current_profile(work: Work) -> Profile:
    water_table, k0 = work.link.get("water_table"), work.link.get("k0")
    strain = strain_grid(work.points)
    return profile_of(
        from_grid(_grid(work)), water_table, k0, strain, work.data, work.site, seed=work.seed
    )


def profile(work: Work, first: int, count: int) -> dict[str, Any]:
    """The whole profile's figures, and the details of `count` rows from row `first`."""
    result, rows = current_profile(work), from_grid(_grid(work)).rows
    curves = [layer.curve for layer in result.layers]
    notes = [f"Trained on {work.data.summary}."]
    notes += [note for note in result.notes if "Bent beyond" not in note]
    if any(curve.strength for curve in curves):
        notes.append(
            "With φ′, a curve is bent toward τf = σ′v tan φ′ (p′ tan φ′ without depths). "
            "The implied φ′ is that before bending."
        )
    notes += filter(None, [damping_note(*(curve.soil for curve in curves))])
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES:,} more notes stand in the exports."]
    return {
        "layers": {
            row - 1: _layer(layer, index)
            for index, (row, layer) in enumerate(zip(rows, result.layers, strict=True))
            if first < row <= first + count
        },
        "figures": profile_figures(result),
        "notes": [note if len(note) < 400 else f"{note[:150]} … {note[-200:]}" for note in notes],
    }


def _layer(layer: Layer, index: int) -> dict[str, Any]:
    curve = layer.curve
    values = dict(curve.soil)
    if curve.strength:
        values["phi"] = curve.strength.phi
    if curve.vertical_stress is not None:
        values["sv"] = curve.vertical_stress
    angle = implied_friction_angle(curve.strength.unbent if curve.strength else curve)
    placed = layer.top is not None and layer.bottom is not None
    results = (curve.vertical_stress, curve.reference_strain, curve.strain_07)
    return {
        "name": layer.name,
        "colour": index,
        "depths": f"{layer.top:g} to {layer.bottom:g} m" if placed else "",
        "thickness": (layer.bottom or 0) - (layer.top or 0) if placed else 0,
        "derived": {name: number(curve.soil[name], 3) for name in layer.derived},
        "beyond": curve.beyond,
        "results": [
            *("" if v is None else number(v, 3) for v in results),
            f"{angle:.0f}" if angle else "",
        ],
        "link": {name: exact(float(number(value, 6))) for name, value in values.items()},
    }


def read_layers(_: Work, content: bytes) -> dict[str, Any]:
    return _replacing(read_layer_table(content))


def _replacing(table: TextTable) -> dict[str, Any]:
    return {"rows": to_grid(table), "notes": table.notes, "replaced": True}


def paste_layers(work: Work, text: str, row: int, column: int) -> dict[str, Any]:
    """A whole table replaces the layers. Single columns and bare cells fill in from `row`."""
    notes: list[str] = []
    try:
        table = read_layer_table(text.encode(errors="replace"))
    except NoHeaderError:
        pasted = _bare_cells(text, column)
    else:
        if not column or table.columns.keys() - {*GRID[3:]}:
            return _replacing(table)
        places, notes = [GRID.index(name) for name in table.columns], [*table.notes]
        pasted = ({place: cells[place] for place in places} for cells in to_grid(table))
    grid = _grid(work)
    for index, cells in enumerate(pasted, row):
        if index >= MOST_LAYERS:
            raise LAYERS.too_long()
        grid += [[""] * len(GRID) for _ in range(index + 1 - len(grid))]
        grid[index] = [cells.get(place, cell) for place, cell in enumerate(grid[index])]
    return {"rows": grid, "notes": notes, "replaced": False}


def _bare_cells(text: str, column: int) -> Iterator[dict[int, str]]:
    for cells in text_rows(text.rstrip("\r\n"), "\t"):
        if "".join(cells[len(GRID) - column :]).strip():
            raise InputError(
                "The pasted cells reach beyond the last column. Paste them with their header."
            )
        yield dict(enumerate(map(tidy, cells), column))
