"""Telling the data from what stands round it: titles, the header, units, totals and remarks.

Such a row has words that no other row has, and its cells do not fit their columns.
"""

import re
from dataclasses import replace
from itertools import compress, takewhile
from unicodedata import normalize

import numpy as np

from teachkit.data.columns import MISSING
from teachkit.data.reading import profile
from teachkit.data.reading.grid import Grid, ReadingError, folded
from teachkit.data.reading.profile import CODED, FEW, NUMBER, Profile, profiles, sample_rows, shape
from teachkit.display.words import listing, plural
from teachkit.errors import InputError, option

TITLE = re.compile(r"(?i)\b(?:19|20)\d\d\b|:(?!\S)|report|export|sales|data\b|basket|transaction")
UNITS = r"-*|\(.*\)|\[.*\]|[cds]|discrete|continuous|string|class|meta|ignore"  # Orange's too


def body(
    grid: Grid, wanted: tuple[str, ...], keep_top: bool, header: bool | None, if_unsure: bool | None
) -> Grid:
    """The rows of data: below any titles, header and units, and above any totals and footers."""
    if len(grid) and (grid.layout or grid.declared):
        return grid
    if len(grid) and (empty := int(grid.lines[-1] - grid.lines[0]) + 1 - len(grid)):
        grid = replace(grid, notes=[f"Left out {plural(empty, 'empty line')}."])
    grid = with_one_width(grid)
    if not keep_top:
        grid = left_out(grid, remark_rows(grid), "remark")
        grid = left_out(grid, range(title_rows(grid, wanted)), "title row")
    if not len(grid):
        raise InputError("It contains no baskets. Check that it was saved in full.")
    while not grid.codes[grid.starts].any():  # an empty column on the left
        grid = replace(grid, codes=np.delete(grid.codes, grid.starts), sizes=grid.sizes - 1)
    header = is_header(grid) if header is None else header
    if header is None and (header := if_unsure) is None:
        doubt = f"Line {grid.lines[0]} could be a header, or it could be data."
        likely = bool(grid.sizes.min() == grid.width or grid.lines[1] > grid.lines[0] + 1)
        raise ReadingError(doubt, [{"header": likely}, {"header": not likely}])
    grid = below_header(grid) if header else grid
    grid = left_out(grid, footer_rows(grid), "closing row")
    return replace(grid, header=["", *grid.header]) if has_row_names(grid) else grid


def has_row_names(grid: Grid) -> bool:
    """Whether the rows are numbered in a first column with no heading, as R writes them."""
    if not grid.header or len(grid) < 2 or (grid.sizes != len(grid.header) + 1).any():
        return False
    first, second, *_ = profiles(grid, sample_rows(grid))
    return first.unique and first.coded and (second.coded or not first.says_tid)


def below_header(grid: Grid) -> Grid:
    names, note = grid.row(0), f"Line {grid.lines[0]} is the header."
    grid = left_out(grid, copies(grid, 0)[1:] if names[1:] else [], "repeated header")
    grid = replace(grid.without([0]), header=names, notes=[*grid.notes, note])
    if not len(grid):
        advice = f"If that row is one, give {option('header', False)}."
        raise InputError(f"It has a header and no baskets. {advice}")
    while len(grid) > 2 and names[1:] and is_units(grid):
        grid = left_out(grid, [0], "row of units")
    return grid


def with_one_width(grid: Grid) -> Grid:
    """Full-width text as plain text, where the file also has it in that form."""
    if not re.search("[！-～]", "".join(grid.words.tolist())):
        return grid
    known, narrow = set(grid.words), [normalize("NFKC", word) for word in grid.words]
    twins = {a: b for a, b in zip(grid.words, narrow) if a != b and b in known}
    note = f"Read full-width text as plain text: {listing([*map(repr, twins)], 3)}."
    grid = grid.respelt([twins.get(word, word) for word in grid.words])
    return replace(grid, notes=[*grid.notes, note]) if twins else grid


def remark_rows(grid: Grid) -> list[int]:
    """The rows that start with "# " or "% ", but for a header such as "# of items,..."."""
    if not re.search("\n[#%]", "\n".join(grid.words.tolist())):
        return []
    marked = np.array([(word + grid.sep).startswith(("# ", "% ")) for word in grid.words])
    rows: list[int] = np.flatnonzero(marked[grid.column(0)]).tolist()
    return [] if 0 in rows and grid.sep != " " and grid.sizes[0] == grid.width > 2 else rows


def title_rows(grid: Grid, wanted: tuple[str, ...]) -> int:
    """How many rows stand above the header or, if there is none, clearly hold no basket."""
    head, top = grid.first_rows(20), 0
    for n, row in enumerate(head):
        if wanted and {*map(folded, wanted)} <= {*map(folded, row)}:
            return n
    for n, row in enumerate(head[:-1]):
        apart = grid.lines[n + 1] > grid.lines[n] + 1
        wide = sum(map(bool, row)) > 1 and len(row) >= np.median(grid.sizes[n + 1 : n + 200]) - 1
        if wide and is_header(grid.without(slice(n))) in ((True, None) if row[2:] else (True,)):
            top = n
            if not apart and len(row) >= len(head[n + 1]):
                break
        elif is_remark(grid, n, apart) or (grid.labelled and not n and not row[1:]):
            top = n + 1
        elif (wide and not apart) or not is_new(grid, n)[0]:
            break
    return top


def copies(grid: Grid, n: int) -> list[int]:
    """The rows that are the same as row n, if they are few enough to be a header on each page."""
    same = np.flatnonzero(grid.column(0) == grid.coded(n)[0])
    same = same[grid.sizes[same] == grid.sizes[n]]
    for place, code in enumerate(grid.coded(n)[: profile.WIDEST]):
        same = same[grid.codes[grid.starts[same] + place] == code]
    return same.tolist() if len(same) <= FEW * len(grid) else [n]


def is_new(grid: Grid, n: int) -> list[bool]:
    """For each filled cell of row n, whether it occurs only there, or in copies of the row."""
    row, times = grid.coded(n), len(copies(grid, n))
    codes = filter(None, row[: profile.WIDEST])
    return [grid.counts[code] <= times * (row == code).sum() for code in codes]


def is_header(grid: Grid) -> bool | None:
    """Whether the first row names the columns. None if it could as well be data."""
    row, new = grid.row(0), is_new(grid, 0)
    names, mostly_new = list(filter(None, row)), 2 * sum(new) > len(new)
    hints = sum(profile.says(name, profile.HINT) for name in compress(names, new))
    if hints > 1 or (hints and mostly_new) or len(grid) < 2:
        return bool(hints)
    columns = profiles(grid, sample_rows(grid, 1))
    verdicts = [column.takes(cell) for cell, column in zip(row, columns)]
    fits, misfits = verdicts.count(True), verdicts.count(False)
    numbers = re.findall(r"\d+", " ".join(names))  # 0, 1, 2 from pandas, or V1, V2, V3 from R
    counts_up = any(numbers == [*map(str, range(k, k + max(len(numbers), 2)))] for k in (0, 1))
    if misfits > max(1, FEW * len(verdicts), fits - 1) or (counts_up and not row[0]):
        return True
    covers = len(row) == grid.width and len(names) > 1 and len(grid) > 2
    if fits > misfits or not mostly_new:
        too_short = len(row) < grid.sizes[1:].min() == grid.width and len(grid) > 9
        return None if misfits > fits or too_short or (counts_up and all(new) and covers) else False
    once = grid.counts == 1
    only_here = once[grid.coded(0)].all() and once.sum() < 2 * len(row) < len(grid)
    only_here &= len(row) > 2 or grid.sizes.min() > 1
    if counts_up or (misfits and names[1:] and len(grid) > 2) or (covers and only_here):
        return True
    return None if misfits or covers or (all(new) and 2 * once.sum() < len(grid.codes)) else False


def is_remark(grid: Grid, n: int, apart: bool) -> bool:
    """Whether row n reads as a title or a footer. `apart` says that an empty line sets it off."""
    cells = list(filter(None, grid.row(n)))
    is_sentence = len(cells) == 1 and len(cells[0].split()) > 2
    signs = len(TITLE.findall(", ".join(cells))) + is_sentence + apart
    return signs > min(len(cells), 2) and all(is_new(grid, n))


def is_units(grid: Grid) -> bool:
    """Whether the first row holds only new words, in brackets or above columns of numbers.

    In a column with many different names, a new one is no sign.
    """
    row = grid.row(0)
    if any(re.search(r"^\d", cell) or cell in MISSING for cell in row) or not all(is_new(grid, 0)):
        return False
    columns = [c for cell, c in zip(row, profiles(grid, sample_rows(grid, 1))) if cell]
    above_numbers = any(c.share(NUMBER) == 1 for c in columns)
    above_names = any(not c.coded and 2 * len(c.cells) > len(c.sample) for c in columns)
    return all(re.fullmatch(UNITS, cell) for cell in row) or (above_numbers and not above_names)


def footer_rows(grid: Grid) -> range:
    """The last rows, if they have no name in common with the others and do not fit the columns."""

    def has_new_names(n: int) -> bool:
        cells = filter(None, grid.row(n))
        return all(new or re.fullmatch(NUMBER, cell) for cell, new in zip(cells, is_new(grid, n)))

    ends = list(takewhile(has_new_names, range(len(grid))[2:][:-7:-1]))
    for end in reversed(ends):
        columns = profiles(grid, sample_rows(grid, 0, end))
        if all(is_footer(grid, n, columns) for n in range(end, len(grid))):
            return range(end, len(grid))
    return range(0)


def is_footer(grid: Grid, n: int, columns: list[Profile]) -> bool:
    row = grid.row(n)
    if row[0] and columns[0].coded and shape(row[0]) in columns[0].shapes:
        return False
    pairs = zip(row + [""] * len(columns), columns)
    odd = [(cell, c) for cell, c in pairs if shape(cell) not in c.shapes and cell not in MISSING]
    misfits = [cell for cell, c in odd if len(c.shapes) < 3 or not re.fullmatch(CODED, cell)]
    numbers = [bool(re.fullmatch(NUMBER, cell)) for cell in row if cell]
    is_sum = bool(misfits) and any(numbers) and numbers.count(False) < 2
    is_note = "" in misfits and any(misfits)
    return is_sum or is_note or is_remark(grid, n, grid.lines[n] > grid.lines[n - 1] + 1)


def without_subtotals(grid: Grid, tid: int, item: int) -> Grid:
    """A subtotal has no item, and words where other rows have a number as their TID."""
    tids, itemless = grid.column(tid), np.flatnonzero(grid.column(item) == 0).tolist()
    rows = [n for n in itemless if not re.fullmatch(CODED, grid.words[tids[n]])]
    return left_out(grid, rows if re.fullmatch(CODED, grid.words[tids[0]]) else [], "subtotal")


def left_out(grid: Grid, rows: list[int] | range, noun: str) -> Grid:
    texts = [repr(" ".join(filter(None, grid.row(n)))[:50]) for n in rows]
    note = f"Left out {plural(len(rows), noun)}: {listing(texts, 3)}."
    return replace(grid.without(rows), notes=[*grid.notes, note]) if rows else grid
