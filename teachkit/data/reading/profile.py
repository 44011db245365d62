"""What a column holds, and what its heading hints at."""

import re
from collections import Counter
from functools import cached_property, reduce

import numpy as np

from teachkit.data.arrays import Ints
from teachkit.data.columns import MISSING, PRESENT
from teachkit.data.reading.grid import Grid, Row, filled

FEW, MOST, NEARLY_ALL = 0.25, 0.7, 0.9  # the shares by which every test judges
WIDEST = 200  # columns that are looked at, beside those with a heading

ID = "(id|no|nr|num|number|key|code|号|编号|번호)?"
SALE = "transactions?|trans|tid|txn|order|invoice|basket|receipt|bill|cart|session|id"
TID = f"({SALE}|订单|交易|编号|주문|거래){ID}"
THING = "items?|products?|goods|articles?|description|sku|商品|产品|상품|품목|제품"
ITEM = f"(listof)?({THING})(names?|description|list|set|bought|purchased|名称?|명)?{ID}s?"
SHOP = f".*(store|shop|branch|till|register)(name)?{ID}"
HINT = f"{TID}|{ITEM}"

NUMBER = r"[-+]?[$€£¥]? ?\d[\d.,]*( ?[€%])?"
DECIMAL = r"\D{0,2}\d[\d.,]*[.,](?!0$)\d+\D{0,2}"
DATE = r"\d{1,4}([-/.])\w{1,3}\1\d{2,4}([ T].*)?|\d\d?:\d\d.*"
CODED = r"\S*\d\S*|\d.*\d( [AP]M)?"  # a number, a date, or a code such as T100
FLAG = "(?i)" + "|".join(re.escape(word) for word in PRESENT if isinstance(word, str))


def says(heading: str, hint: str) -> bool:
    """Whether a heading is one of these words, whatever its case and punctuation."""
    return bool(re.fullmatch(hint, re.sub(r"[\W_]", "", heading.casefold())))


def shape(cell: str) -> str:
    """T100 and T7 have the same shape, and so have all names."""
    return re.sub(r"\d+", "9", cell) if re.fullmatch(CODED + "|", cell) else "name"


class Profile:
    """One column. Its kind is judged from a sample of its cells, and its counts from them all."""

    def __init__(self, grid: Grid, place: int, rows: list[Row]) -> None:
        sample = [row[place] if place < len(row) else "" for row in rows]
        self.grid, self.place, self.sample = grid, place, sample
        self.name, self.heading = grid.name(place), grid.heading(place)
        self.says_tid, self.says_item = says(self.heading, TID), says(self.heading, ITEM)
        self.cells, self.shapes = Counter(filter(None, sample)), set(map(shape, {*sample}))
        self.filled = self.cells.total() / len(sample)
        self.flags = self.share(FLAG) if self.cells else 1  # the share that says yes or no
        self.coded, self.dated = self.share(CODED) > MOST, self.share(DATE) > MOST
        self.priced = self.coded and not self.dated and self.share(DECIMAL) > FEW

    def share(self, pattern: str) -> float:
        matching = (n for cell, n in self.cells.items() if re.fullmatch(pattern, cell))
        return sum(matching) / max(self.cells.total(), 1)

    def takes(self, cell: str) -> bool | None:
        """Whether a cell could stand in this column of flags or codes. Any can in one of names."""
        if cell and self.flags > MOST and (self.cells.total() > 1 or self.filled == 1):
            return bool(re.fullmatch(FLAG, cell))
        if self.coded and self.filled > FEW and cell not in MISSING:
            return shape(cell) in self.shapes - {"name"}
        return None

    @cached_property
    def codes(self) -> Ints:
        """An empty cell is taken to repeat the one above, as in a printed report."""
        return filled(self.grid.column(self.place))

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.grid.words))

    @cached_property
    def distinct(self) -> int:
        return int(np.count_nonzero(self.counts))

    @cached_property
    def unique(self) -> bool:
        return len(self.cells) == len(self.sample) and self.distinct == len(self.grid)

    @cached_property
    def clumped(self) -> bool:
        """Whether equal values stand together much more often than they would by chance."""
        size = len(self.codes)
        by_chance = size + 1 - float(self.counts @ self.counts.astype(float)) / size
        return runs(self) < (1 - FEW) * by_chance or 1 < runs(self) == self.distinct < size


def sample_rows(grid: Grid, start: int = 0, stop: int | None = None) -> list[Row]:
    """Rows from all over the grid, or a part of it, with the widest among them."""
    sizes = grid.sizes[start:stop]
    spread = np.linspace(0, len(sizes) - 1, min(len(sizes), 1000, 50 + 100_000 // grid.width))
    return [grid.row(start + n) for n in sorted({*map(round, spread), int(sizes.argmax())})]


def profiles(grid: Grid, rows: list[Row]) -> list[Profile]:
    """The columns. Those far out in a long line, with no heading, would tell nothing new."""
    width = max(len(grid.header), min(max(map(len, rows)), WIDEST))
    return [Profile(grid, place, rows) for place in range(width)]


def runs(*columns: Profile) -> int:
    """In how many stretches of rows the columns stay the same."""
    changes = reduce(np.logical_or, (c.codes[1:] != c.codes[:-1] for c in columns))
    return 1 + int(np.count_nonzero(changes))
