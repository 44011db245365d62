"""A file as rows of text cells. Each different cell is kept once, so work on text is done once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from teachkit.data.arrays import Ints, spans
from teachkit.data.columns import need_names
from teachkit.data.item_codes import look_up
from teachkit.errors import InputError

Row: TypeAlias = list[str]
Options: TypeAlias = dict[str, Any]  # arguments of read_baskets


class ReadingError(InputError):
    """A file cannot be read as asked. Each of `readings` holds options that would read it."""

    def __init__(self, message: str, readings: Iterable[Options] = (), cause: str = "") -> None:
        super().__init__(message)
        self.readings, self.cause = list(readings), cause or message


def numbered(batches: Iterable[list[Any]]) -> tuple[NDArray[np.object_], Ints]:
    """The different cells, with the empty one first, and the code of each cell."""
    seen: dict[Any, int] = defaultdict(count(1).__next__, {"": 0})
    codes = b"".join(look_up(batch, seen) for batch in batches)
    return np.fromiter(seen, object, len(seen)), np.frombuffer(codes, np.int32)


@dataclass(eq=False)
class Grid:
    """Row r stands in line `lines[r]`, and holds the next `sizes[r]` of `words[codes]`."""

    words: NDArray[np.object_]
    codes: Ints
    sizes: Ints
    lines: Ints
    kind: str = ""  # what sort of file it was
    sep: str = ""
    header: Row = field(default_factory=list)
    notes: Row = field(default_factory=list)
    blanks: Sequence[int] = ()  # the lines that had several cells, all empty
    declared: dict[str, Row] = field(default_factory=dict)  # each ARFF column's values
    labelled: bool = False  # whether each line opened with a label, as in "Ann: milk"
    layout: str | None = None  # where the format settles it

    def __post_init__(self) -> None:
        self.starts = self.sizes.cumsum() - self.sizes
        self.width = int(self.sizes.max(initial=len(self.header)))
        self.headings = Counter(self.header)

    @classmethod
    def of(cls, rows: dict[int, Row], **facts: Any) -> Self:
        words, codes = numbered([[*chain.from_iterable(rows.values())]])
        sizes = np.fromiter(map(len, rows.values()), int)
        return cls(words, codes, sizes, np.fromiter(rows, int), **facts)

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def counts(self) -> Ints:
        """How often each of `words` occurs."""
        return np.bincount(self.codes, minlength=len(self.words))

    @property
    def overflow(self) -> str:
        """Which row is the first to be wider than the header, if one is."""
        n = np.argmax(self.sizes > len(self.header))
        return (
            (
                f"Line {self.lines[n]} has {self.sizes[n]} cells, but the header names "
                f"{len(self.header)}. If a value contains the separator, put quotes around it."
            )
            if 0 < len(self.header) < self.width
            else ""
        )

    def coded(self, n: int) -> Ints:
        return self.codes[self.starts[n] : self.starts[n] + self.sizes[n]]

    def row(self, n: int) -> Row:
        return list(self.words[self.coded(n)])

    def first_rows(self, most: int) -> list[Row]:
        """The top of the grid, with its header."""
        return list(filter(None, [self.header, *map(self.row, range(len(self))[:most])]))[:most]

    def column(self, place: int) -> Ints:
        """The code of each row's cell at a place. Place -1 is each row's last."""
        if len(self.codes) == len(self) * self.width:  # every row is full
            return self.codes[place % self.width :: self.width]
        at = self.starts + (self.sizes - 1 if place < 0 else place)
        return np.where(self.sizes > max(place, 0), self.codes.take(at, mode="clip"), 0)

    def heading(self, place: int) -> str:
        return self.header[place] if 0 <= place < len(self.header) else ""

    def name(self, place: int) -> str | int:
        """What the user calls a column: its heading or, if it has none of its own, its place."""
        heading = self.heading(place)
        return heading if heading and self.headings[heading] == 1 else place

    def place(self, column: Any) -> int:
        """The place of a column that is given by its name, in any case, or by its place."""
        if type(column) is int and -1 <= column < self.width:
            return column % self.width if self.sizes.min() == self.width else column
        alike = [name for name in self.header if folded(name) == folded(column)]
        name = alike[0] if alike and column not in alike else column
        need_names(self.header or range(self.width), [name])
        return self.header.index(name) if self.header else int(name)

    def places(self, columns: Any) -> list[int]:
        return list(map(self.place, as_list(columns)))

    def without(self, rows: Any) -> Self:
        kept = np.ones(len(self), bool)
        kept[rows] = False
        codes = self.codes[kept.repeat(self.sizes)]
        return replace(self, codes=codes, sizes=self.sizes[kept], lines=self.lines[kept])

    def respelt(self, words: Row) -> Self:
        """The same grid with other words. Those that are now equal become one."""
        if words == self.words.tolist():
            return self
        merged, codes = numbered([words])
        return replace(self, words=merged, codes=codes[self.codes])

    def trimmed(self) -> Self:
        """The rows that hold something, without the empty cells at their ends."""
        if self.codes.all() and self.sizes.all():
            return self
        full = np.append(-1, np.flatnonzero(self.codes))
        last = full[full.searchsorted(self.starts + self.sizes) - 1]
        sizes = np.maximum(last + 1 - self.starts, 0)
        blanks = self.lines[(sizes == 0) & (self.sizes > 1)].tolist()
        codes, kept = self.codes[spans(self.starts, sizes)], sizes > 0
        return replace(self, codes=codes, sizes=sizes[kept], lines=self.lines[kept], blanks=blanks)


def filled(codes: Ints) -> Ints:
    """A column in which each empty cell repeats the one above."""
    if codes.all():
        return codes
    return codes[np.maximum.accumulate(np.where(codes > 0, np.arange(len(codes)), 0))]


def as_list(value: Any) -> list[Any]:
    """One value, several or None, as a list."""
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value is None else [value]


def folded(name: object) -> str:
    return str(name).strip().casefold()
