"""From bytes to a grid: text, gzip, spreadsheets, Weka's ARFF and SPMF."""

import gzip
import io
import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse, islice

import chardet
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, MergedCellsNotSupported

from teachkit.data.columns import PRESENT
from teachkit.data.items import tidy
from teachkit.data.reading.delimited import delimited, unpacked
from teachkit.data.reading.grid import Grid, ReadingError, Row
from teachkit.errors import InputError, option

SPREADSHEET = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PLAIN = {"\r\r\n": "\n", "\r\n": "\n", "\r": "\n", "\xa0": " "}
PLAIN |= dict.fromkeys("\ufeff\u200b\x00\x1a", "")
ARFF_WORD = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[^\s,{}%]+""")
NOT_BASKETS = "SPMF's sequences and utilities are not baskets. Use a transaction file."
ESCAPES = {"t": "\t", "n": "\n", "r": "\r"}


def load(data: bytes, encoding: str | None, sheet: str | None, sep: str | None, skip: int) -> Grid:
    """The cells of a file after `skip` lines. Its format is told by what it holds."""
    try:
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        if data.startswith(SPREADSHEET):
            return unpacked(spreadsheet(filled_sheets(data), sheet, skip), sep)
    except (OSError, EOFError, zlib.error, CalamineError) as error:
        raise InputError(f"{error}. Give the path of a CSV, text, Excel or ARFF file.") from None
    text, encoding = decode(data, encoding)
    if re.match(r'\s*(<[?!]|<html|\[\s*[\[{]|\{\s*"[^"]*"\s*:)', text):
        raise InputError("This is JSON, XML or HTML. Save it as CSV, or load it for tk.Baskets.")
    if re.match(r"(?i)(?:\s|%.*\n)*+@relation\b", text):
        return arff(text, f"ARFF in {encoding}")
    if skip:
        *skipped, rest = (text + "\n").split("\n", skip)
        text = "\n" * len(skipped) + rest
    if re.search(r"(?m) -1 -2 *$|^[\d ]+:[\d.]+:[\d.]+ [\d. ]+$", text[:20_000]):
        raise InputError(NOT_BASKETS)
    if re.match(r"(?:[\d \n]*+[#%@].*\n)++[\d \n]*+\Z|(?s:.{0,999})@ITEM=", text + "\n"):
        return spmf(text, f"SPMF in {encoding}")
    return unpacked(delimited(text, f"{encoding} text", sep), sep)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if not encoding:
        era = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
        found = chardet.detect(telling(data), encoding_era=era, prefer_superset=not data.isascii())
        encoding = found["encoding"]
    try:
        return clean(data.decode(encoding or "?")), str(encoding).upper().removesuffix("-SIG")
    except (UnicodeError, LookupError):
        raise InputError(
            f"It is not text in {encoding or 'a usual encoding'}. "
            f"Save it as CSV in UTF-8, or name its encoding, as in {option('encoding', 'cp1251')}."
        ) from None


def telling(data: bytes) -> bytes:
    """The cells that are not ASCII. Among many numbers, chardet would lose them."""
    if data.isascii() or b"\0" in data:  # UTF-16 is known by its zeros
        return data[:20_000].rstrip(b"\x1a")
    lines = islice(filterfalse(bytes.isascii, data.splitlines()), 2000)
    cells: list[bytes] = re.split(rb'[,;\t\n"] *', b"\n".join(lines))
    return b"".join(cell for cell in cells if not cell.isascii())


def clean(text: str) -> str:
    """Text without the differences that nobody can see."""
    for odd, plain in PLAIN.items():
        text = text.replace(odd, plain) if odd[0] in text else text
    return unicodedata.normalize("NFC", text)


def filled_sheets(data: bytes) -> dict[str, CalamineSheet]:
    if not data.startswith(SPREADSHEET):
        return {}
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    merges = b"opendocument" not in data[:100]  # calamine cannot list those of an .ods file
    sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in book.sheet_names)
    return {sheet.name: sheet for sheet in sheets if sheet.height}


def spreadsheet(sheets: dict[str, CalamineSheet], name: str | None, skip: int) -> Grid:
    if name not in sheets and (name is not None or len(sheets) != 1):
        raise ReadingError(
            "Which sheet contains the baskets?", [{"sheet": each} for each in sheets]
        )
    sheet = sheets[name or next(iter(sheets))]
    text = lru_cache(None, typed=True)(cell_text)
    cells = [list(map(text, row)) for row in sheet.to_python(skip_empty_area=False)]
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for row in filter(any, cells[top + 1 : bottom + 1]):  # a TID merged down its rows
                row[left : left + 1] = cells[top][left : left + 1]
    rows = dict(enumerate(cells[skip:], skip + 1))
    return Grid.of(rows, kind=f"the sheet {sheet.name!r}").trimmed()


def cell_text(cell: object) -> str:
    return clean(str(tidy(cell) if isinstance(cell, float) else cell)).strip()


def arff(text: str, kind: str) -> Grid:
    """Weka's tables, dense or sparse. A sparse row leaves out zeros and first declared values."""
    declared: dict[str, Row] = {}
    rows: dict[int, Row] = {}
    in_data = sparse = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        words = [unquoted(word) for word in ARFF_WORD.findall(line) if word[0] != "%"]
        if not in_data:
            in_data = line.lower().startswith("@data")
            if line.lower().startswith("@attribute") and len(words) > 2:
                declared[words[1]] = words[2:] if "{" in line.split(" %")[0] else []
        elif re.search(r"[,}]\s*\{[\d. ]+\}\s*(%.*)?$", line):
            raise InputError(f"Line {number} has a weight. Write the row that many times instead.")
        elif line.startswith("{"):
            sparse, given = True, dict(zip(words[::2], words[1::2]))
            absent = ((values or ["0"])[0] for values in declared.values())
            rows[number] = [given.pop(str(n), word) for n, word in enumerate(absent)] + [*given]
        elif words:
            rows[number] = words
        if number in rows and len(rows[number]) != len(declared):
            raise InputError(
                f"Line {number} does not fit the {len(declared)} attributes. Correct it."
            )
    grid = Grid.of(rows, kind=kind, header=list(declared), declared=declared)
    flags = all(word.lower() in PRESENT for word in grid.words[1:])
    return replace(grid, layout="onehot" if sparse and flags else None)


def unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), word[1:-1])


def spmf(text: str, kind: str) -> Grid:
    """SPMF's transactions: numbers, which @ITEM lines may name."""
    names = dict(re.findall(r"(?m)^@ITEM=(\d+)=(.*\S)", text))
    grid = delimited(re.sub(r"(?m)^ *[#%@].*", "", text), kind, " ")
    if not all(map(str.isdigit, grid.words[grid.counts > 0])):
        raise InputError(NOT_BASKETS)
    return replace(grid.respelt([names.get(word, word) for word in grid.words]), layout="rows")
