"""A grid and a `Reading` become baskets. Nothing here guesses."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from teachkit.data import columns
from teachkit.data.arrays import Ints, compacted, spans
from teachkit.data.baskets import Baskets
from teachkit.data.bins import equal_count
from teachkit.data.columns import MISSING, NO, NOTHING, PRESENT, YES, Column, plain_numbers
from teachkit.data.item_codes import encode
from teachkit.data.reading.delimited import split, without_brackets
from teachkit.data.reading.grid import Grid, Options, ReadingError, as_list, filled
from teachkit.display.words import is_are, listing, plural
from teachkit.errors import InputError, option

LAYOUTS = {
    "rows": "one basket a row",
    "long": "one item a row",
    "onehot": "one-hot, a column for each item",
    "counts": "quantities, a column for each item",
    "table": "a table, with column=value items",
}


def check(given: Options) -> None:
    """Refuse an option that no file could be read with."""
    layout, skip = given.get("layout", "table"), given.get("skip", 0)
    if layout not in [*LAYOUTS]:
        raise InputError(f"{option('layout')} is {listing([*map(repr, LAYOUTS)], last='or')}.")
    if layout != "table" and given.get("bins"):
        raise InputError(f"{option('bins')} needs {option('layout', 'table')}.")
    for key, pattern in ("sep", r'[^"\r\n\0]'), ("item_sep", r'[^"\r\n\0]?'):
        if not isinstance(mark := given.get(key, ","), str) or not re.fullmatch(pattern, mark):
            raise InputError(f"{option(key)} is one character.")
    if not isinstance(skip, int) or skip < 0:
        raise InputError(f"{option('skip')} is a number of lines, such as 2.")
    if not isinstance(given.get("header", True), bool):
        raise InputError(f"{option('header')} is True or False.")


class Reading(NamedTuple):
    """How the rows of a grid make baskets. Columns are known by their place, from 0."""

    layout: str
    tid: list[int]
    item: list[int]
    leave_out: list[int]
    missing: list[str]
    item_sep: str | None
    bins: Any
    fill_down: bool | None
    consecutive: bool | None

    @classmethod
    def of(cls, grid: Grid, options: Options) -> "Reading":
        tid, item, out = (grid.places(options.get(key)) for key in ("tid", "item", "leave_out"))
        if {*tid} & {*item}:
            raise InputError(f"{option('tid')} and {option('item')} must differ.")
        if options["layout"] == "long" and item[1:]:
            raise InputError("A long table has one item column.")
        item = [p for p in item or range(grid.width) if p not in tid + out]
        if options["layout"] != "rows":
            item = [place for place in item if grid.heading(place) or grid.column(place).any()]
        if not item:
            raise InputError("No column is left for the items.")
        missing = list(map(str, as_list(options.get("missing"))))
        return cls(options["layout"], tid, item, out, missing, *map(options.get, cls._fields[5:]))


def build(grid: Grid, reading: Reading) -> Baskets:
    beyond = [p for p in range(len(grid.header), grid.width) if p not in reading.leave_out]
    if grid.overflow and beyond and reading.layout != "rows":
        out = list(map(grid.name, reading.leave_out + beyond))
        raise ReadingError(grid.overflow, [{"leave_out": out}])
    makers = {"rows": from_rows, "long": from_long, "table": from_table}
    made = makers.get(reading.layout, from_columns)(grid, reading)
    if not len(made.codes):
        raise InputError("Read in this way, every basket is empty. Check the item columns.")
    return made


def row_tids(grid: Grid, reading: Reading) -> list[Any] | None:
    texts = [grid.words[grid.column(place)].tolist() for place in reading.tid]
    return list(zip(*texts)) if texts[1:] else next(iter(texts), None)


def values(grid: Grid, codes: Ints, missing: Iterable[str], name: Any = None) -> Column:
    """Some cells as a column. A missing value is None, and 7.0 among numbers is 7."""
    used, codes = compacted(codes, len(grid.words))
    words = grid.words[used].tolist()
    if ".0" in "".join(words) and plain_numbers([word for word in words if word not in MISSING]):
        words = [word.removesuffix(".0") for word in words]
    if gaps := {"", *missing}.intersection(words):
        words = [None if word in gaps else word for word in words]
    return Column(name, words, codes)


def items(grid: Grid, codes: Ints, rows: Ints, reading: Reading) -> tuple[list[Any], Ints, Ints]:
    """The names in some cells, with a code and a row for each item. A cell may hold a list."""
    if (sep := reading.item_sep) is not None:
        used, codes = compacted(codes, len(grid.words))
        cells = [" ".join(word) if sep == "" else word for word in grid.words[used]]
        sep = sep or " "
        grid = split(without_brackets("\n".join(c.replace("\n", sep) for c in cells)), sep)
        if len(grid) < len(cells):
            raise InputError("A list of items has a quote with no partner. Remove it, or pair it.")
        rows, sizes = rows.repeat(grid.sizes[codes]), grid.sizes[codes]
        codes = grid.codes[spans(grid.starts[codes], sizes)]
    _, names, codes = values(grid, codes, reading.missing)
    for code, name in enumerate(names):
        if name and "\n" in name and grid.sep and grid.sep in name and (codes == code).sum() == 1:
            raise InputError(f"Quotes join several lines into {name!r:.50}. Remove stray quotes.")
    return names, codes, rows


def from_rows(grid: Grid, reading: Reading) -> Baskets:
    codes, rows = grid.codes, np.arange(len(grid), dtype=np.int32).repeat(grid.sizes)
    if reading.item != [*range(grid.width)] or reading.tid or reading.leave_out:
        kept = np.isin(np.arange(grid.width), reading.item)[spans(0 * grid.sizes, grid.sizes)]
        if -1 in reading.tid + reading.leave_out + reading.item:
            kept[grid.starts + grid.sizes - 1] = -1 in reading.item
        codes, rows = codes[kept], rows[kept]
    return Baskets(encode(*items(grid, codes, rows, reading), len(grid)), row_tids(grid, reading))


def from_long(grid: Grid, reading: Reading) -> Baskets:
    keys = []
    for place in reading.tid:
        codes = filled(grid.column(place)) if reading.fill_down else grid.column(place)
        keys.append(key := values(grid, codes, MISSING, grid.name(place)))
        if (n := key.first_gap()) is not None:
            cause = f"Line {grid.lines[n]} has no {key.name!r}, so it belongs to no basket."
            raise ReadingError(cause, [{"fill_down": True}])
    baskets, tids = columns.grouped(keys)
    if reading.consecutive:
        opens = np.diff(baskets, prepend=-1) != 0
        baskets, tids = opens.cumsum() - 1, [tids[n] for n in baskets[opens]]
    cells = grid.column(reading.item[0])
    gaps = len(cells) - np.count_nonzero(cells)
    notes = [f"{plural(int(gaps), 'row')} had no item."] if gaps else []
    return Baskets(encode(*items(grid, cells, baskets, reading), len(tids)), tids, notes=notes)


def from_columns(grid: Grid, reading: Reading) -> Baskets:
    """A column for each item. Under "counts", any amount above 0 and any mark say yes."""
    holders, says_no = [], False
    for place in reading.item:
        _, words, codes = values(grid, grid.column(place), reading.missing)
        meanings = [PRESENT.get(word and word.lower()) for word in words]
        if reading.layout == "counts":
            meanings = list(map(is_some, words))
        if None in meanings:
            word, n = words[meanings.index(None)], np.argmax(codes == meanings.index(None))
            raise ReadingError(
                f"One-hot cells are 0 and 1, or TRUE and FALSE, but in line {grid.lines[n]} column "
                f"{grid.name(place)!r} contains {word!r}. Correct that cell. "
                f"For quantities, give {option('layout', 'counts')}.",
                [{"missing": [*reading.missing, word]}] if word in MISSING else [],
            )
        says_no |= any(word and not meaning for word, meaning in zip(words, meanings))
        holders.append(np.flatnonzero(np.array(meanings)[codes]))
    # Where a blank says no, a row of blanks is an empty basket.
    blanks = [] if says_no or reading.tid else [n for n in grid.blanks if n > grid.lines[0]]
    holders = [rows + np.searchsorted(blanks, grid.lines[rows]) for rows in holders]
    names = [grid.heading(place) or str(place) for place in reading.item]
    encoded = columns.stacked(names, holders, len(grid) + len(blanks))
    return Baskets(encoded, row_tids(grid, reading))


def is_some(word: str | None) -> bool:
    if word is None or word in MISSING or word.lower() in NO:
        return False
    return not word.startswith("-") and bool(word.strip("0.,"))


def from_table(grid: Grid, reading: Reading) -> Baskets:
    """Items such as sex=f. Only this layout needs pandas."""
    import pandas as pd

    from teachkit.data.attribute_tables import needs_bins, strays, too_varied

    declared, bins, cells, notes = grid.declared, reading.bins or {}, {}, []
    gaps = [*reading.missing, *(["?"] if declared else MISSING)]
    for place in reading.item:
        name, words, codes = values(grid, grid.column(place), gaps, grid.name(place))
        numbers = plain_numbers(words, 0.9)
        if changed := [word for word in numbers if "," in word]:
            notes.append(f"In {name}, {changed[0]} is read as {numbers[changed[0]]}.")
        nominal = len(words) < 8 or declared.get(str(name))  # so, never too many values
        words = [numbers.get(word, word) for word in words]
        cells[name] = pd.Series(words, dtype="category" if nominal else object).array[codes]
    table = pd.DataFrame(cells)
    if isinstance(bins, dict):
        bins = dict(zip(map(grid.name, grid.places([*bins])), bins.values()))
        varied = [name for name in cells if name not in bins and too_varied(table[name])]
        numbering = [str(n) for n in range(1, len(table) + 1)] if varied else []
        ids = [n for n in varied if not needs_bins(table[n]) or list(table[n]) == numbering]
        more = {name: equal_count(3) for name in varied if name not in ids}
        words = [word for name in bins | more if name in cells for word in strays(table[name])]
        if varied or words:
            out, missing = [*map(grid.name, reading.leave_out), *ids], reading.missing + words[:9]
            needs = {"bins": bins | more, "leave_out": out, "missing": missing}
            cause = f"Too many values to make items of, in {listing([*map(repr, varied)])}."
            cause = cause if varied else f"{words[0]!r} is no number, so it has no bin."
            raise ReadingError(cause, [{key: value for key, value in needs.items() if value}])
    made = Baskets.from_table(table, bins)
    used = {*grid.words[grid.counts > 0]}
    for kind, meaning in ({*gaps}, "missing"), (NOTHING - {*gaps}, "a value, not missing"):
        if found := sorted(kind & used):
            notes.append(f"{listing(found)} {is_are(found)} read as {meaning}.")
    encoded, held = made.encoded, made.item_columns
    if lone := {f"{c}={v[0]}": c for c, v in declared.items() if len(v) == 1 and v[0] in YES}:
        encoded = encode(
            [lone.get(str(i), i) for i in made.items], made.codes, made.rows, len(made)
        )
        held = {name: its for name, its in held.items() if its.isdisjoint(lone)}
        notes.append("A column of one value, such as {t}, makes its name an item.")
    return Baskets(encoded, row_tids(grid, reading), item_columns=held, notes=made.notes + notes)
