"""`tk.pcy`, and the trace that it returns: Apriori's, with buckets that prune pairs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from math import comb

import numpy as np

from teachkit.algorithms import pcy as algorithm
from teachkit.algorithms.apriori import Level
from teachkit.data.arrays import spans
from teachkit.data.baskets import BasketsLike
from teachkit.data.items import Item, Itemset, name, ordered
from teachkit.data.thresholds import whole
from teachkit.display.blocks import Block, Cell, Columns, Heading, Table, Tag
from teachkit.display.page import ROWS, Page
from teachkit.display.palette import CUT, GOOD
from teachkit.display.progress import progress
from teachkit.display.steps import Step
from teachkit.display.words import listing, plural, sub
from teachkit.errors import TooLargeError, option
from teachkit.traces.apriori.apriori_trace import AprioriLevel, AprioriTrace
from teachkit.traces.hashing.buckets import Tile, draw_buckets
from teachkit.traces.hashing.hashes import Numbering, checked
from teachkit.traces.mining import NO_TRACE, TRACE_LIMIT

MOST_BUCKETS, MOST_PAIRS = 1_000_000, 5_000_000
FEW_PAIRS = 10_000  # which the textbook loop hashes in a moment
DRAWN = 13  # buckets side by side, and pairs in a bucket


def pcy(
    baskets: BasketsLike,
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    buckets: int = 7,
    hash: Callable[[Item, Item], int] | None = None,
    max_len: int | None = None,
    limit: int = TRACE_LIMIT,
) -> "PcyTrace":
    """Run PCY. The pair of items i before j goes to the bucket `hash(i, j) % buckets`.

    The default hash is 10i + j on the items' numbers, with a larger factor from item 10 on.
    """
    with progress("Running PCY"):
        return PcyTrace(baskets, min_support, min_count, max_len, limit, buckets, hash)


@dataclass(frozen=True, repr=False)
class PairLevel(AprioriLevel):
    """Level 2, where a bucket can prune a pair."""

    buckets: list[int]
    bucket_of: algorithm.BucketOf

    can_prune = True
    culprit_header = "light bucket"
    culprit_legend = f"{CUT.mark} pruned at level 2: the count of its bucket is below the minimum."

    def bucket(self, pair: Itemset) -> int:
        return self.bucket_of(*ordered(pair))

    def culprit(self, pair: Itemset) -> str:
        return f"bucket {self.bucket(pair)}"

    def why_pruned(self, pair: Itemset) -> str:
        return f"bucket {self.bucket(pair)} has a count of {self.buckets[self.bucket(pair)]:,}"

    def pruned_sentence(self, pair: Itemset) -> str:
        return f"{name(pair)} is pruned without counting: its {self.why_pruned(pair)}."

    def unpruned_sentence(self, pair: Itemset) -> str:
        return f"{name(pair)} goes into {sub('C', 2)} to be counted: its {self.why_pruned(pair)}."

    def prune_table(self, pair: Itemset) -> Table:
        return bucket_table(self.buckets, self.min_count, ROWS, self.bucket(pair))


def bucket_table(buckets: list[int], minimum: int, rows: int | None, lit: int = -1) -> Table:
    """The first buckets. If the lit one is not among them, that one alone."""
    shown = range(len(buckets))[:rows]
    if lit >= len(shown):
        shown = range(lit, lit + 1)
    cells: list[list[Cell]] = []
    for bucket in shown:
        verdict = Tag("heavy", GOOD) if buckets[bucket] >= minimum else Tag("light", CUT)
        cells.append([str(bucket), f"{buckets[bucket]:,}", verdict])
    marked = [row for row, bucket in enumerate(shown) if bucket == lit]
    return Table(["bucket", "count", ""], cells, "rrl", "Buckets", marked, out_of=len(buckets))


class PcyTrace(AprioriTrace):
    """A run of PCY. `buckets` lists the count of each bucket after pass 1."""

    miner = "PCY"

    def __init__(
        self,
        baskets: BasketsLike,
        min_support: float | None,
        min_count: int | None,
        max_len: int | None,
        limit: int,
        buckets: int,
        hash: object,
    ) -> None:
        self.size = whole(buckets, "buckets")
        if self.size > MOST_BUCKETS:
            raise TooLargeError(f"The limit for {option('buckets')} is {MOST_BUCKETS:,}.")
        self.hash = None if hash is None else checked(hash, "lambda i, j: i * j")
        super().__init__(baskets, min_support, min_count, max_len, limit, "prefix")
        self.title = f"PCY with {plural(self.size, 'bucket')}"

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.items)

    @cached_property
    def factor(self) -> int:
        """More than any item's number, so that no two pairs have the same sum."""
        return max([9, *map(self.numbering.of, self.items)]) + 1

    def bucket_of(self, i: Item, j: Item) -> int:
        """The bucket of a pair, for i before j."""
        if self.hash:
            return self.hash(i, j) % self.size
        return (self.factor * self.numbering.of(i) + self.numbering.of(j)) % self.size

    @cached_property
    def buckets(self) -> list[int]:
        pairs = sum(comb(size, 2) for size in np.diff(self.baskets.starts).tolist())
        if pairs > MOST_PAIRS:
            raise TooLargeError(
                f"PCY would hash {pairs:,} pairs, and the limit is {MOST_PAIRS:,}. {NO_TRACE}"
            )
        if self.hash or pairs <= FEW_PAIRS:
            return algorithm.fill_buckets(self.baskets, self.size, self.bucket_of)
        return self.filled_at_once()

    def filled_at_once(self) -> list[int]:
        """What `fill_buckets` gives with the default hash, computed for all the pairs together."""
        data, size = self.baskets, self.size
        numbers = np.array([self.numbering.of(item) % size for item in data.items], np.int64)
        numbers, nexts = numbers[data.codes], np.arange(1, len(data.codes) + 1)
        later = data.starts[data.rows + 1] - nexts  # the items after each one, in its basket
        sums = (self.factor % size * numbers).repeat(later) + numbers[spans(nexts, later)]
        return list(np.bincount((sums % size).astype(np.intp), minlength=size).tolist())

    def run(self) -> Iterator[Level[Itemset]]:
        self.look_ahead()
        return algorithm.pcy(self.baskets, self.min_count, self.buckets, self.bucket_of)

    def shown_levels(self) -> Iterator[AprioriLevel]:
        for level in super().shown_levels():
            if level.k == 2:
                yield PairLevel(**vars(level), buckets=self.buckets, bucket_of=self.bucket_of)
            else:
                yield level

    def first_loss(self, itemset: Itemset) -> str:
        for pair in self.level(2).pruned if len(self.levels) > 1 else []:
            if pair < itemset:
                return f"Its subset {name(pair)} was pruned by its bucket."
        return super().first_loss(itemset)

    def method(self) -> str:
        if self.hash:
            return f"The pair i, j goes to bucket hash(i, j) mod {self.size}, with your hash."
        rule = f"The pair i, j goes to bucket ({self.factor}i + j) mod {self.size}."
        return " ".join([*self.numbering.sentences(), rule])

    def verdict(self) -> str:
        light = sum(count < self.min_count for count in self.buckets)
        return (
            f"A bucket below the minimum is light, and has no frequent pair. "
            f"Light buckets: {light:,} of {self.size:,}."
        )

    @cached_property
    def tiles(self) -> list[Tile]:
        """Each pair as it arrives, or nothing if they are too many to draw."""
        tall = max(self.min_count, *self.buckets) > DRAWN
        if not self.labels or tall or self.size > DRAWN or len(self.baskets) > ROWS:
            return []
        return [
            Tile(row, self.bucket_of(*pair), self.labels.together(pair))
            for row, basket in enumerate(self.baskets)
            for pair in combinations(ordered(basket), 2)
        ]

    def drawn(self, upto: int | None = None, rows: int | None = ROWS) -> Block:
        if not (self.tiles and self.labels):
            return bucket_table(self.buckets, self.min_count, rows)
        return draw_buckets(self.tiles, self.buckets, self.min_count, upto, self.labels.key())

    def hashing(self) -> Page:
        """The hash, and the buckets after pass 1."""
        return Page([self.method(), self.drawn()])

    def flow(self, k: int | None = None) -> Page:
        blocks = super().flow(k).blocks()
        return Page([*self.hashing().blocks(), *blocks] if k in (None, 1) else blocks)

    def log(self, rows: int | None) -> list[Block]:
        pass_1: list[Block] = [
            Heading("Pass 1: hash every pair"),
            self.method(),
            self.drawn(rows=rows),
        ]
        data: list[Block] = [self.baskets.table()] if self.baskets.table_rows <= ROWS else []
        return [*data, *pass_1, self.verdict(), *self.levels_log([], rows), self.stop_reason]

    def hashing_scene(self, row: int) -> list[Block]:
        return [Columns([[self.drawn(row)], [self.baskets.table(lit=[row])]])]

    def hashing_steps(self) -> Iterator[Step]:
        chapter = "Pass 1: hash"
        if self.tiles:
            yield Step(chapter, self.method(), partial(self.hashing_scene, -1))
            for row, tid in enumerate(self.baskets.tids):
                moves = [f"{t.text} → {t.bucket}" for t in self.tiles if t.basket == row]
                sentence = f"Basket {tid} has {plural(len(moves), 'pair')}."
                if moves:
                    sentence += f" Each pair adds 1 to its bucket: {listing(moves, len(moves))}."
                yield Step(chapter, sentence, partial(self.hashing_scene, row))
        ending = self.verdict() if self.tiles else f"{self.method()} {self.verdict()}"
        yield Step(chapter, ending, lambda: [self.drawn()], CUT)

    def tell(self) -> list[Step]:
        start, *levels, end = super().tell()
        stop = replace(end, sentence=self.stop_reason)
        return [start, *self.hashing_steps(), *levels, stop, replace(end, sentence=self.outcome())]
