"""Baskets from a file: bytes, then a grid of text cells, then a reading, then baskets."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from teachkit.data.baskets import Baskets
from teachkit.data.reading import margins
from teachkit.data.reading.formats import load
from teachkit.data.reading.grid import Grid, Options, ReadingError, Row, as_list
from teachkit.data.reading.guesses import readings
from teachkit.data.reading.layouts import Reading, build, check
from teachkit.data.reading.messages import question, report
from teachkit.display.text import visible
from teachkit.errors import InputError, option
from teachkit.files import as_path

MOST_OFFERS, MOST_TRIES = 5, 30


def read_baskets(
    path: str | PathLike[str],
    layout: str | None = None,
    tid: Any = None,
    item: Any = None,
    encoding: str | None = None,
    *,
    leave_out: Any = None,
    item_sep: str | None = None,
    bins: Any = None,
    missing: Any = None,
    fill_down: bool | None = None,
    consecutive: bool | None = None,
    sheet: str | None = None,
    sep: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
) -> Baskets:
    """Read CSV or text (gzipped too), Excel, ARFF or SPMF. `.report` says how it was read.

    Start with the path alone. If the file can be read in several ways, the error shows the call
    for each, and has their options as `.readings`. `layout` is "rows", "long", "onehot", "counts"
    or "table". `tid`, `item` and `leave_out` are columns, by name or by place from 0.
    `item_sep` splits a list inside a cell. docs/reading.md explains every option.
    """
    given = {key: value for key, value in locals().items() if value is not None and key != "path"}
    if not isinstance(path, str | PathLike):
        raise InputError("Give a file's path. For a DataFrame, see tk.Baskets.")
    try:
        data = as_path(path).read_bytes()
    except OSError as error:
        raise ReadingError(f"Cannot read {visible(str(path))}. {error.strerror}.") from None
    return BasketFile(data, str(path)).read(given)


def read_rows(data: bytes, encoding: str | None = None) -> dict[int, Row]:
    """The text cells of each line that is not empty, from a workbook's first sheet."""
    grid = likeliest(BasketFile(data, "").whole, {"encoding": encoding})
    return {line: grid.row(n) for n, line in enumerate(grid.lines.tolist())}


class BasketFile:
    """A file's bytes, which can be read with one set of `read_baskets` options after another."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data, name
        self._load, self._body = lru_cache(4)(load), lru_cache(4)(margins.body)

    def whole(self, options: Options) -> Grid:
        check(options)
        encoding, sheet, sep = map(options.get, ("encoding", "sheet", "sep"))
        return self._load(self.data, encoding, sheet, sep, options.get("skip", 0))

    def body(self, options: Options) -> Grid:
        """The rows of data. Columns that are called by name show that there is a header."""
        columns = (c for key in ("tid", "item", "leave_out") for c in as_list(options.get(key)))
        wanted = tuple(column for column in columns if isinstance(column, str))
        header = options.get("header", True if wanted else None)
        if_unsure = None if options.get("layout") in (None, "long") else options["layout"] != "rows"
        return self._body(self.whole(options), wanted, "skip" in options, header, if_unsure)

    def read(self, options: Options) -> Baskets:
        """The baskets of the one sound reading, or else a ReadingError."""
        try:
            return self.settled(options)
        except InputError as error:
            offers = self.offers([options | way for way in getattr(error, "readings", [])])
            message = f"Cannot read {visible(self.name)}. {error}"
            if offers:
                message = question(self.name, str(error), self.whole(offers[0][0]), options, offers)
            raise ReadingError(message, [way for way, _ in offers], str(error)) from None

    def settled(self, given: Options) -> Baskets:
        """Baskets, or an error with the further options that are worth a try."""
        given = {"layout": "table"} | given if given.get("bins") else given
        ways, doubt = readings(grid := self.body(given), given)
        if not ways:
            raise InputError(f"Name its columns with {option('tid')} and {option('item')}.")
        if doubt:
            raise ReadingError(doubt, ways)
        options = ways[0] | given
        reading = Reading.of(grid, options)
        if reading.layout == "long":
            grid = margins.without_subtotals(grid, reading.tid[0], reading.item[0])
        try:
            made = build(grid, reading)
        except ReadingError as error:
            raise ReadingError(error.cause, [options | way for way in error.readings]) from None
        if "layout" not in given and (doubt := useless(made)):
            raise ReadingError(doubt, ways)
        return report(made, grid, reading, Path(self.name).name, options)

    def offers(self, ways: list[Options]) -> list[tuple[Options, Baskets]]:
        """The first few readings that work and that differ. Each way's own best comes first."""
        waiting, found = deque(ways), dict[Any, tuple[Options, Baskets]]()
        for _ in range(MOST_TRIES):
            if not waiting or len(found) == MOST_OFFERS:
                break
            try:
                made = self.settled(options := waiting.popleft())
                key = made.items, made.codes.tobytes(), made.starts.tobytes()
                found.setdefault(key, ({"layout": made.layout} | options, made))
            except (InputError, ImportError) as error:  # a browser may have no pandas for a table
                further = [options | way for way in getattr(error, "readings", [])]
                further = [way for way in further if way != options]
                waiting = deque([*further[:1], *waiting, *further[1:]])
        return sorted(found.values(), key=lambda offer: len(offer[1].codes) <= len(offer[1]))


def likeliest(grid_for: Callable[[Options], Grid], options: Options) -> Grid:
    """A grid, with the first answer to any question about its sheet, separator or header."""
    try:
        return grid_for(options)
    except ReadingError as error:
        if not error.readings or error.readings[0].keys() & {*options, "skip"}:
            raise
        return likeliest(grid_for, options | error.readings[0])


def useless(baskets: Baskets) -> str:
    """Why these baskets are of no use for mining, if they are not."""
    if len(baskets) > 2 and np.diff(baskets.starts).max() < 2 and not baskets.item_columns:
        return "No basket would contain more than one item."
    if len(baskets) > 4 and (baskets.item_counts == 1).sum() > 0.9 * len(baskets.codes):
        return "Hardly any item would occur twice."
    return ""
