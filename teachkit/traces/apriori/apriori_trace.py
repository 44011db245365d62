"""`tk.apriori`, and the trace that it returns: the level-wise trace, worded for itemsets."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING

from teachkit.algorithms import apriori as algorithm
from teachkit.algorithms.apriori import Level, Missing, Parents, prune, subsets
from teachkit.data.baskets import Baskets, BasketsLike
from teachkit.data.items import Item, Items, Itemset, name, ordered
from teachkit.display.blocks import SHORT, Block, Columns, Drawing, Note, Table
from teachkit.display.lattice_layout import SLIDE
from teachkit.display.page import ROWS, Page
from teachkit.display.progress import progress
from teachkit.display.steps import Step
from teachkit.display.words import plural, sub
from teachkit.errors import InputError, option
from teachkit.traces.apriori import joins
from teachkit.traces.apriori.lattice import Lattice, Verdicts, fitting_lattice
from teachkit.traces.levelwise import LevelsTrace, Why
from teachkit.traces.levelwise.shown_level import Move, ShownLevel
from teachkit.traces.mining import NO_TRACE, TRACE_LIMIT, MiningTrace
from teachkit.traces.step_tables import counts_table, fits_beside, holders_table

if TYPE_CHECKING:
    import pandas as pd


def apriori(
    baskets: BasketsLike,
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    join: str = "prefix",
    max_len: int | None = None,
    limit: int = TRACE_LIMIT,
) -> "AprioriTrace":
    """Run Apriori and record every level: what was joined, pruned, counted and kept.

    Give `min_support`, a share of the baskets, or `min_count`. `join` is "prefix", "union"
    or "extend". A run that would join more than `limit` pairs of itemsets is refused.
    """
    with progress("Running Apriori"):
        return AprioriTrace(baskets, min_support, min_count, max_len, limit, join)


@dataclass(frozen=True, repr=False)
class AprioriLevel(ShownLevel[Itemset]):
    """A level of itemsets."""

    baskets: Baskets

    noun, part, unit = "itemset", "subset", "count"
    tested = staticmethod(subsets)

    def name(self, itemset: Itemset) -> str:
        if self.labels:
            return " ".join(self.labels.of[item] for item in ordered(itemset))
        return name(itemset)

    @property
    def never_joined(self) -> Missing:
        """The other k-itemsets of L_(k-1)'s items, and their infrequent subsets, if all are few."""
        items = ordered(frozenset().union(*self.before))
        if comb(len(items), self.k) > ROWS:
            return {}
        possible = map(frozenset, combinations(items, self.k))
        return prune((each for each in possible if each not in self.parents), self.before)

    def data_table(self) -> Table:
        return self.baskets.table(title=plural(self.total, "basket"), write=self.name)

    def join_sentence(self, itemset: Itemset) -> str:
        a, b = self.parents[itemset]
        if len(b) < len(a):
            return f"Adding the later frequent item {name(b)} to {name(a)} makes {name(itemset)}."
        if not a & b:
            return f"{name(a)} and {name(b)} join into {name(itemset)}."
        return f"{name(a)} and {name(b)} share {name(a & b)}, so they join into {name(itemset)}."

    def unpruned_sentence(self, itemset: Itemset) -> str:
        return (
            f"Every {self.k - 1}-item subset of {name(itemset)} is in "
            f"{sub('L', self.k - 1)}, so it goes into {sub('C', self.k)} to be counted."
        )

    def count_sentence(self, itemset: Itemset) -> str:
        return f"{name(itemset)} is in {plural(self.candidates[itemset], 'basket')}."

    def prune_table(self, itemset: Itemset) -> Table:
        title = f"Subsets of {self.name(itemset)}"
        return self.lookup_table(subsets(itemset), itemset, self.part, title)

    def count_table(self, itemset: Itemset) -> Table:
        if self.baskets.table_rows > ROWS or not self.labels:
            return holders_table(self.baskets, itemset)
        title = f"Counting {self.name(itemset)}"
        return self.baskets.table(ROWS, title, self.baskets.holding(itemset), self.name)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each joined itemset. A pruned one has no count."""
        import pandas as pd

        columns = {
            "itemsets": self.joined,
            "parents": list(self.parents.values()),
            "missing": [self.pruned.get(each, []) for each in self.parents],
            "count": pd.array(list(map(self.candidates.get, self.parents)), "Int64"),
            "verdict": list(map(self.verdict, self.parents)),
        }
        return pd.DataFrame(columns)


class AprioriTrace(LevelsTrace[AprioriLevel], MiningTrace):
    """A run of Apriori. `levels[0]` is `level(1)`."""

    miner = "Apriori"
    whole_log = 40
    advice = NO_TRACE

    def __init__(
        self,
        baskets: BasketsLike,
        min_support: float | None,
        min_count: int | None,
        max_len: int | None,
        limit: int,
        join: str,
    ) -> None:
        super().__init__(baskets, min_support, min_count, max_len, limit)
        self.items = self.baskets.items
        self.join = joins.check_join(join, joins.ALL_JOINS)
        self.title = f"{self.miner} with the {join} join"
        self.levels = list(self.limited(self.shown_levels()))

    @cached_property
    def frequent_items(self) -> list[Item]:
        counts = zip(self.items, self.baskets.item_counts)
        return [item for item, count in counts if count >= self.min_count]

    def run(self) -> Iterator[Level[Itemset]]:
        def join(frequent: Collection[Itemset], _: object) -> Parents:
            return joins.make_join(self.join, frequent, self.frequent_items)

        return algorithm.apriori(self.baskets, self.min_count, join=join)

    def shown_levels(self) -> Iterator[AprioriLevel]:
        before: Mapping[Itemset, int] = {}
        shown = partial(AprioriLevel, baskets=self.baskets, total=len(self.baskets))
        for level in self.run():
            yield shown(**vars(level), before=before, min_count=self.min_count)
            before = level.frequent

    def join_size(self, level: AprioriLevel) -> int:
        return joins.count_joins(self.join, level.frequent, self.frequent_items)

    def why(self, items: Items) -> Why:
        """What became of any itemset, and the evidence."""
        if not (itemset := self.baskets.itemset(items)):
            raise InputError("Ask about at least one item, as in trace.why({'A', 'B'}).")
        recount = f"Counting it anyway finds it in {plural(self.baskets.count(itemset), 'basket')}."
        return self.explain(itemset, len(itemset), recount)

    def why_never_joined(self, itemset: Itemset) -> str:
        return f"{joins.no_parents(self.join, itemset, self.found())} {self.first_loss(itemset)}"

    def first_loss(self, itemset: Itemset) -> str:
        """Which of its subsets was the first to fail."""
        dropped = (entry for level in self.levels for entry in level.dropped.items())
        subset, count = next(entry for entry in dropped if entry[0] < itemset)
        return f"Its subset {name(subset)} was dropped with a count of {count:,}."

    @property
    def stop_reason(self) -> str:
        """Why there is no further level."""
        last = self.levels[-1]
        k, before = last.k, sub("L", last.k - 1)
        if last.frequent:
            setting = option("max_len", k)
            return f"{self.miner} stops because of {setting}. Longer itemsets may be frequent too."
        empty = f"{self.miner} stops because {sub('L', k)} is empty"
        if last.candidates:
            return f"{empty}: every candidate in {sub('C', k)} is below the minimum."
        if last.pruned:
            return f"{empty}: every itemset joined from {before} is pruned."
        if k == 1:
            return f"{empty}: the baskets contain no items."
        return joins.no_partners(self.join, k, len(last.before), empty)

    @cached_property
    def _lattice(self) -> Lattice | None:
        return fitting_lattice(self.levels)

    def picture(self) -> list[Block]:
        """The lattice when the run is over, or nothing if it would be too big to read."""
        return [self._lattice.alone().draw(self._lattice.final())] if self._lattice else []

    def picture_parts(self) -> list[Drawing]:
        """The same lattice, in parts for slides."""
        return self._lattice.slides() if self._lattice else []

    def lattice(self) -> Page:
        """Each itemset's fate as a picture, or the flow if that would be too big."""
        return Page(self.picture() or [*self.why_no_lattice(), *self.flow().blocks()])

    def why_no_lattice(self) -> list[Block]:
        joined = plural(sum(len(level.parents) for level in self.levels), "itemset")
        why = f"A lattice of {joined} is too big to read, so each level is shown as tables."
        return [Note(why)] if self.items and not self._lattice else []

    def tell(self) -> list[Step]:
        steps = [Step("Start", self.goal(), self.first_scene)]
        final = self._lattice.final() if self._lattice else {}
        verdicts: Verdicts = {}
        for level in self.levels:
            pictured = [each for each in final if len(each) == level.k]
            labelled = replace(level, labels=self.labels)
            for move, short in zip(level.moves(pictured), labelled.moves(pictured)):
                verdicts = {**verdicts, **move.verdicts}
                scene = partial(self.scene, level.k, move, short, verdicts)
                steps.append(Step(move.chapter, move.sentence, scene, move.tone))
        return [*steps, Step("End", f"{self.stop_reason} {self.outcome()}", self.last_scene)]

    def first_scene(self) -> list[Block]:
        lattice, table = self._lattice, self.baskets.table(title="Baskets")
        if lattice and lattice.layers.high_with_key <= SLIDE and fits_beside(table):
            return [Columns([[lattice.draw({})], [table]])]
        return [table, *self.why_no_lattice()]

    def scene(
        self, k: int, move: Move[Itemset], short: Move[Itemset], verdicts: Verdicts
    ) -> list[Block]:
        """A move's table, beside the lattice as it then stands. `short` is the move in labels."""
        if move.ends_level and not self._lattice:
            return self.flow(k).blocks()
        table = move.table()
        lattice = self._lattice.around(k) if self._lattice else None
        if not lattice or isinstance(table, str):
            return [table]
        if move.ends_level and (len(table.rows) > SHORT or not fits_beside(table)):
            return [table]  # a whole level takes the whole width
        if lattice.labels and not fits_beside(table):
            table = short.table()
        if isinstance(table, Table) and not fits_beside(table):
            table = replace(table, wrap=len(table.rows))  # tall, so that it stays beside
        return [Columns([[lattice.draw(verdicts, move.focus, move.lit)], [table]])]

    def last_scene(self) -> list[Block]:
        table = counts_table(self.itemsets, "Frequent itemsets", self.rows)
        lattice = self._lattice
        if lattice and lattice.layers.high_with_key <= SLIDE and fits_beside(table):
            return [Columns([[lattice.draw(lattice.final())], [table]])]
        return [table]

    def log(self, rows: int | None) -> list[Block]:
        data: list[Block] = [self.baskets.table()] if self.baskets.table_rows <= ROWS else []
        return [*self.levels_log(data, rows), self.stop_reason]
