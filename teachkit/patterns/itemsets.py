"""The frequent itemsets that a miner found, held as arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from teachkit.data import thresholds
from teachkit.data.arrays import Ints
from teachkit.data.baskets import Baskets
from teachkit.data.items import Items, Itemset, name
from teachkit.display.blocks import Table
from teachkit.display.progress import progress
from teachkit.display.words import percent, plural
from teachkit.errors import InputError, NotFoundError, option
from teachkit.patterns import rule_generation
from teachkit.patterns.catalog import Catalog
from teachkit.patterns.negative_border import Border
from teachkit.patterns.rule_generation import RULE_LIMIT, target_items
from teachkit.patterns.rules import Rules
from teachkit.patterns.selection import Selection

FEW = 50_000  # itemsets, whose rules are made at once


@dataclass(frozen=True, repr=False, eq=False)
class Itemsets(Selection[Items, int], Mapping[Itemset, int]):
    """A mapping from each frequent itemset to its count, by size and then by items.

    A selection, such as `maximal()`, still knows the counts of the itemsets that it leaves out.
    """

    baskets: Baskets
    catalog: Catalog
    counts: Ints  # for every itemset in the catalog
    chosen: Ints  # the catalog's numbers of the itemsets in this selection
    min_count: int
    max_len: int | None = None
    kind: str = "frequent"

    @classmethod
    def from_counts(
        cls, baskets: Baskets, counts: Mapping[Itemset, int], min_count: int, max_len: int | None
    ) -> Self:
        """The result of a miner that found these itemsets, in any order."""
        code = baskets.code_of.__getitem__
        rows = sorted((len(key), sorted(map(code, key)), count) for key, count in counts.items())
        levels = [np.array([row[1] for row in same]) for _, same in groupby(rows, lambda r: r[0])]
        tallies = np.array([len(baskets), *(row[2] for row in rows)])
        everything = np.arange(1, len(tallies), dtype=np.int32)
        return cls(baskets, Catalog(baskets.items, levels), tallies, everything, min_count, max_len)

    def __len__(self) -> int:
        return len(self.chosen)

    def __iter__(self) -> Iterator[Itemset]:
        return iter(self._as_dict)

    def _entry(self, key: Items) -> int:
        itemset = self.itemset(key)
        if itemset not in self._as_dict:
            raise NotFoundError(
                f"{name(itemset)} is not among these {self.kind} itemsets. "
                "baskets.count() counts any itemset."
            )
        return self._as_dict[itemset]

    @cached_property
    def _as_dict(self) -> dict[Itemset, int]:
        return dict(zip(self.catalog.sets(self.chosen), self.counts[self.chosen].tolist()))

    def maximal(self) -> Self:
        """The itemsets that have no frequent superset."""
        return self._without(self.catalog.subsets, "maximal")

    def closed(self) -> Self:
        """The itemsets that have no superset with the same count."""
        subsets = self.catalog.subsets
        return self._without(subsets[self.counts[subsets] == self.counts[:, None]], "closed")

    def negative_border(self) -> Border:
        """The itemsets that are not frequent, though all their subsets are. A selection of the
        frequent itemsets has the same border as the whole."""
        frequent = self.catalog.sets(np.arange(1, len(self.counts))).tolist()
        return Border(frequent, self.baskets.items, self.max_len)

    def _without(self, numbers: Ints, kind: str) -> Self:
        kept = np.ones(len(self.counts), bool)
        kept[numbers] = False
        return replace(self, chosen=self.chosen[kept[self.chosen]], kind=kind)

    def take(self, which: slice | Ints) -> Self:
        return replace(self, chosen=self.chosen[which])

    def itemset(self, items: Items) -> Itemset:
        return self.baskets.itemset(items)

    def _overlap(self, items: Itemset, side: str | None) -> Ints:
        return self.catalog.overlap(items)[self.chosen]

    def measure(self, name: str) -> NDArray[Any]:
        """The `support`, `count` or `len` of each itemset."""
        if name == "support":
            return self.counts[self.chosen] / len(self.baskets)
        if name not in ("count", "len", "length"):
            raise InputError(f"An itemset has no {name!r}. Choose from support, count and len.")
        return (self.counts if name == "count" else self.catalog.sizes)[self.chosen]

    def rules(
        self,
        min_confidence: float = 0,
        *,
        min_lift: float = 0,
        max_consequent: int | None = None,
        target: Items | None = None,
        limit: int = RULE_LIMIT,
    ) -> Rules:
        """The rules that these itemsets split into, strongest first. Thresholds are inclusive.

        `target` is an item, a list of items or a table's column, to be kept on the right.
        """
        confidence = thresholds.share(min_confidence, "min_confidence")
        lift = thresholds.number(min_lift, "min_lift")
        longest = len(self.counts) if max_consequent is None else max_consequent
        longest = thresholds.whole(longest, "max_consequent")
        limit = thresholds.whole(limit, "limit")
        aim = None if target is None else target_items(self.baskets, target)
        with progress("Making rules", watch=len(self) > FEW):
            splits = rule_generation.splits_of(
                self.catalog, self.counts, self.chosen, confidence, longest, aim, limit
            )
            numbers = np.stack(splits[:3])
            total, n_items = len(self.baskets), len(self.catalog.items)
            rules = Rules(self.catalog, numbers[1:], self.counts.take(numbers), total, n_items)
            if not rules:
                return replace(rules, emptied=self._why_no_rules(aim))
            return rules.where(min_confidence=confidence or None, min_lift=lift or None).ranked()

    def _why_no_rules(self, target: Itemset | None) -> str:
        least = plural(self.min_count, "basket")
        if self.max_len == 1:
            return (
                f"A rule needs two items, and {option('max_len')} is 1. "
                f"Mine with {option('max_len', 2)} or more."
            )
        if target is not None:
            if len(self) < len(self.counts) - 1 and self.catalog.members.shape[1] > 1:
                return f"None of the selected itemsets splits into other items → {name(target)}."
            if best := rule_generation.best_target_pair(self.baskets, target):
                advice = self._lower_to(best)
                return f"No pair of a target item and another item is in {least}. {advice}"
            return "No basket contains both a target item and another item."
        if self.catalog.members.shape[1] > 1:
            return "A rule needs two items, and none of the selected itemsets has two."
        if best := self.baskets.best_pair_count():
            return f"A rule needs two items. No pair is in {least}. {self._lower_to(best)}"
        return "A rule needs two items, and no basket contains two."

    def _lower_to(self, best: int) -> str:
        return (
            f"The most common is in {best:,} ({percent(best / len(self.baskets))}), "
            f"so lower the support: {option('min_count', int(best))} finds it."
        )

    def why_empty(self) -> str:
        if len(self.counts) > 1:
            return self.emptied or "The selection leaves out every frequent itemset."
        if best := self.baskets.item_counts.max(initial=0):
            return f"No item is in {plural(self.min_count, 'basket')}. {self._lower_to(best)}"
        return "Every basket is empty."

    def _columns(self) -> dict[str, Any]:
        return {"support": self.measure("support"), "itemsets": self.catalog.sets(self.chosen)}

    def _table(self) -> Table:
        total = len(self.baskets)
        cells = [[name(key), f"{n:,}", percent(n / total)] for key, n in self._as_dict.items()]
        return Table(["itemset", "count", "support"], cells, "lrr")

    def _noun(self) -> str:
        return f"{self.kind} itemset"

    def _title(self) -> str:
        total = plural(len(self.baskets), "basket")
        return f"{super()._title()}, each in at least {self.min_count:,} of {total}"

    def _notes(self) -> list[str]:
        if self.max_len != self.catalog.members.shape[1]:
            return []
        note = f"{option('max_len', self.max_len)} kept longer itemsets out."
        if self.kind == "frequent":
            return [note]
        return [f"{note} These are {self.kind} only up to that size."]
