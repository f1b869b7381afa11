"""Turns a file into rows of text. What the rows mean is left to `table`."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from shearcurve.errors import InputError

MOST_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 200_000_000
_MOST_COLUMNS = 256
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_END = "\uffff"
"""A last line of our own: if a cell swallows it, a quotation mark was left open."""

Rows = Iterator[list[str]]


@dataclass(frozen=True)
class Reading:
    """One way to read a file: with one separator, or as one sheet of a workbook."""

    rows: Callable[[], Rows]
    length: Callable[[], int]
    """A quick count of the rows that hold values, which may fall short but is never too high."""
    sheet: str | None = None
    """The name of the sheet, in a workbook."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"The file has {size / 1e6:.1f} MB; the limit is {MOST_BYTES / 1e6:g} MB.")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Give the path of a file, not {type(path).__name__}.")
    try:
        check_size(Path(path).stat().st_size)
        with open(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {os.fspath(path)}: {error.strerror}.") from None
    check_size(len(content))
    return content


def readings(content: bytes) -> list[Reading]:
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    if content.startswith(_OLD_EXCEL):
        raise InputError("This is an old or password-protected Excel file. Save it as plain .xlsx.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            "The file is neither an .xlsx workbook nor text in the UTF-8 encoding. "
            "In Excel, save it as “CSV UTF-8” or as .xlsx."
        ) from None
    if not text.strip():
        raise InputError("The file is empty.")
    length = partial(_text_length, text)
    return [Reading(partial(text_rows, text, separator), length) for separator in "\t;,"]


def _text_length(text: str) -> int:
    unquoted = re.sub(r'"[^"]*"', "", text)  # a quoted cell may span lines
    return sum(1 for _ in re.finditer(r"\w[^\r\n]*", unquoted))


def text_rows(text: str, separator: str) -> Rows:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise csv.Error("a quotation mark is never closed")
            yield row
    except csv.Error as error:
        raise InputError(
            f"The text cannot be read up to line {reader.line_num}: {error}."
        ) from None


def _damaged(error: Exception) -> InputError:
    return InputError(f"The workbook is damaged, cut off or not an .xlsx file ({error}).")


def _workbook(content: bytes) -> list[Reading]:
    import warnings
    import zipfile

    import openpyxl

    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile as error:
        raise _damaged(error) from None
    if sum(item.file_size for item in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to over {MOST_UNPACKED_BYTES / 1e6:g} MB, the limit."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except Exception as error:  # openpyxl lets the errors of every layer below it through
        raise _damaged(error) from None
    return [
        Reading(partial(_sheet_rows, sheet), partial(_sheet_length, sheet), sheet.title)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _sheet_length(sheet: Any) -> int:
    filled = re.compile(rb"</(?:v|is)></c>(?:<c [^>]*/>)*</row>")
    with sheet._get_source() as xml:
        return sum(len(filled.findall(chunk)) for chunk in iter(lambda: xml.read(1 << 22), b""))


def _sheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs state a size that is too small
    try:
        for row in sheet.iter_rows():
            yield [_cell_text(cell) for cell in row[:_MOST_COLUMNS]]
    except Exception as error:
        raise _damaged(error) from None


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    # A % in quotes or after a backslash is only a label: Excel does not scale the value for it.
    if "%" in cell.number_format and "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return f"{exact(float(f'{value * 100:.12g}'))}%"
    return exact(value)


def exact(value: float) -> str:
    """A stored number as text that cannot be mistaken for one with a thousands separator."""
    text = f"{value:.15g}"
    return f"{text}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
