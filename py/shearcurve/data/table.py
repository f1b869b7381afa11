"""Reads a table as people really keep it. One reader serves tests and layers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from shearcurve.arrays import Array
from shearcurve.data.headers import Heading, Layout
from shearcurve.data.sheets import Reading, readings
from shearcurve.errors import CellError, InputError
from shearcurve.quantity import decimal_mark, fold, quoted

_HEADER_WITHIN = 50
_UNKNOWN = {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "nan", "none", "null", "unknown"}
_SUMMARY = {"total", "totals", "sum", "average", "mean", "subtotal", "grandtotal"}


class NoHeaderError(InputError):
    """No row names the columns."""


@dataclass(frozen=True)
class Column:
    heading: Heading
    cells: list[str]
    factor: float = 1.0


@dataclass(frozen=True)
class TextTable:
    """Recognised columns, with their cells still as they were typed."""

    layout: Layout
    columns: dict[str, Column]
    rows: list[int]
    """The number that the user sees beside each row."""
    notes: tuple[str, ...] = ()

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks in use."""
        cells = {
            c
            for name in self.layout.quantities
            if name in self.columns
            for c in self.columns[name].cells
        }
        return {mark for mark in ".," if any(mark in c and decimal_mark(c) == mark for c in cells)}

    def texts(self, name: str) -> list[str]:
        cells = self.columns[name].cells if name in self.columns else [""] * len(self.rows)
        clean = {cell: tidy(cell) for cell in set(cells)}
        return [clean[cell] for cell in cells]

    def number(self, name: str, cell: str) -> float:
        """A cell's checked value in our unit, or NaN for an unknown one."""
        if cell.lower() in _UNKNOWN:
            return np.nan
        quantity = self.layout.quantities[name]
        return quantity.check(quantity.parse(cell, self.columns[name].factor, self.marks))

    def numbers(self, name: str) -> Array:
        if name not in self.columns:
            return np.full(len(self.rows), np.nan)
        cells, values = self.columns[name].cells, {}
        for cell in dict.fromkeys(cells):
            try:
                values[cell] = self.number(name, cell)
            except InputError as error:
                raise self.error(cells.index(cell), name, error.cause) from None
        return np.array([values[cell] for cell in cells])

    def error(self, index: int, name: str, cause: str) -> CellError:
        column = self.columns[name].heading.text if name in self.columns else name
        return CellError(cause, self.rows[index], tidy(column), name)


def tidy(text: str) -> str:
    """Text on one line, without control characters."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


@dataclass(frozen=True)
class _Header:
    reading: Reading
    row: int
    cells: list[str]
    headings: dict[int, Heading]
    score: tuple[int, int]


def read_table(content: bytes, layout: Layout, units: dict[str, str] | None = None) -> TextTable:
    """The table in a CSV, pasted text or workbook. `units` serve where a header states none."""
    header = _find_header(readings(content), layout)
    if header.reading.length() > layout.most_rows + _HEADER_WITHIN:
        raise layout.too_long()
    numbered = islice(enumerate(header.reading.rows(), 1), header.row, None)
    body = list(islice(((n, r) for n, r in numbered if "".join(r).strip()), layout.most_rows + 2))
    headings = header.headings
    if body and (with_units := _units_row(body[0][1], headings, layout)):
        headings, body = with_units, body[1:]
    if len(body) > layout.most_rows:
        raise layout.too_long()
    if not body:
        raise InputError("The table has a header, but no rows below it.")
    width = len(header.cells)
    firsts = {row[0] for _, row in body}
    strays = {c for c in firsts if c.startswith("```") or (c[:1].isalpha() and fold(c) in _SUMMARY)}
    for number, row in body:
        if header.reading.sheet is None and "".join(row[width:]).strip():
            raise InputError(
                f"Row {number} has more cells than the header. If its numbers hold commas, "
                "separate the columns with semicolons or tabs."
            )
        if row[0] in strays:
            raise InputError(
                f"Row {number}, {quoted(row[0])}, is not one of the {layout.row_is}. Remove it."
            )
        row += [""] * (width - len(row))
    candidates = [
        Column(h, [row[place].strip() for _, row in body]) for place, h in headings.items()
    ]
    columns = _choose_columns(candidates, layout, units or {})
    used = {column.heading.text for column in columns.values()}
    notes = [f"Read sheet {quoted(header.reading.sheet)}."] if header.reading.sheet else []
    if ignored := [
        quoted(tidy(cell)) for cell in header.cells if cell.strip() and cell not in used
    ]:
        notes.append(f"Columns not used: {', '.join(ignored)}.")
    return TextTable(layout, columns, [number for number, _ in body], tuple(notes))


def _find_header(ways: Sequence[Reading], layout: Layout) -> _Header:
    """The row, under any separator or in any sheet, that names the most columns."""
    found, failures = [], []
    for reading in ways:
        try:
            top = list(islice(reading.rows(), _HEADER_WITHIN))
        except InputError as error:
            failures.append(error)
            continue
        rows = [_as_header(reading, number, cells, layout) for number, cells in enumerate(top, 1)]
        best = max(rows, key=lambda header: header.score, default=None)
        if best and best.headings:
            found.append(best)
    if failures and not found:
        raise failures[0]
    fitting = [h for h in found if not any(w in fold(c) for w in layout.foreign for c in h.cells)]
    if not fitting:
        expected = [*layout.texts, *(q.header for q in layout.quantities.values())]
        raise (InputError if found else NoHeaderError)(
            f"This is not {layout.what}: no row near the top is a header with columns such as "
            f"{', '.join(expected)}."
        )
    best = max(fitting, key=lambda header: header.score)
    rivals = [
        h for h in fitting if h.reading.sheet and h.score[0] == best.score[0] and h.score[1] > 1
    ]
    if len(rivals) > 1:
        sheets = ", ".join(quoted(header.reading.sheet) for header in rivals)
        raise InputError(f"Sheets {sheets} could each be {layout.what}. Save or paste one alone.")
    return best


def _as_header(reading: Reading, number: int, cells: list[str], layout: Layout) -> _Header:
    headings = {i: h for i, cell in enumerate(cells) if cell and (h := layout.heading(cell))}
    names = {heading.name for heading in headings.values()}
    return _Header(reading, number, cells, headings, (len(names & {*layout.required}), len(names)))


def _units_row(row: list[str], headings: dict[int, Heading], layout: Layout) -> dict[int, Heading]:
    """The headings with the units that `row` gives, if it is a row of units; else nothing."""
    units = {
        i: row[i]
        for i, h in headings.items()
        if h.name in layout.quantities and "".join(row[i : i + 1]).strip()
    }
    if any(re.match(r"\s*[-+.,]?\d", unit) for unit in units.values()) or not any(
        unit.strip().lower() not in _UNKNOWN and layout.quantities[headings[i].name].factor(unit)
        for i, unit in units.items()
    ):
        return {}
    return {i: replace(h, unit=units.get(i)) if h.unit is None else h for i, h in headings.items()}


def _choose_columns(
    candidates: list[Column], layout: Layout, units: dict[str, str]
) -> dict[str, Column]:
    candidates = _settle_id(candidates, layout)
    columns = {}
    for name in dict.fromkeys(column.heading.name for column in candidates):
        same = [column for column in candidates if column.heading.name == name]
        if name in layout.texts:
            order = [fold(spelling) for spelling in layout.texts[name]]
            rank = {spelling: place for place, spelling in enumerate(order)}
            columns[name] = min(same, key=lambda c: rank.get(fold(c.heading.text), len(rank)))
            continue
        quantity = layout.quantities[name]
        readable = [c for c in same if c.heading.unit is None or quantity.factor(c.heading.unit)]
        if len(readable) > 1:
            both = " and ".join(quoted(column.heading.text) for column in readable)
            raise InputError(f"Columns {both} both give {quantity.symbol}. Keep one of them.")
        column = (readable or same)[0]
        unit = units.get(name) if column.heading.unit is None else column.heading.unit
        factor = 1.0 if unit is None else quantity.factor(unit)
        if factor is None:
            raise InputError(
                f"Column {quoted(column.heading.text)} has a unit that is not known here, "
                f"{quoted(unit)}. Give it as “{quantity.header}”."
            )
        bare = (cell for cell in column.cells if cell[-1:].isdigit())
        if unit is None and quantity.needs_unit and any(bare):
            raise InputError(
                f"Column {quoted(column.heading.text)} states no unit, and none is guessed. "
                f"Put it in the header, for instance “{quantity.header}”.",
                name,
            )
        columns[name] = Column(replace(column.heading, unit=unit), column.cells, factor)
    return columns


def _settle_id(candidates: list[Column], layout: Layout) -> list[Column]:
    """A column headed only "ID" may hold identifiers, or the density index Id."""
    doubtful = [c for c in candidates if fold(c.heading.text) == "id" and c.heading.unit is None]
    others = [c for c in candidates if all(c is not d for d in doubtful)]
    for column in doubtful:
        numeric = all(re.match(r"[\d.,]+\s*%?$", c) or c.lower() in _UNKNOWN for c in column.cells)
        if not numeric or any(c.heading.name == "dr" for c in others):
            others.append(
                Column(Heading(list(layout.texts)[-1], column.heading.text), column.cells)
            )
        elif any("%" in cell for cell in column.cells):
            others.append(column)
        else:
            raise InputError(
                f"Column {quoted(column.heading.text)} could be an identifier or the density "
                f"index. Call it “{list(layout.texts)[-1]}”, “Id (%)” or “Id (fraction)”."
            )
    return others
