"""Prune with a constraint on prices, and see which itemsets are lost."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from itertools import combinations, groupby
from math import ceil, inf
from numbers import Real
from operator import ge, le
from statistics import mean
from typing import Any

import ipywidgets as w

from teachkit.algorithms.apriori import subsets
from teachkit.data.items import Item, Itemset, name, ordered
from teachkit.display.blocks import Block, Callout, Drawing, Note
from teachkit.display.lattice_layout import Layers, Look
from teachkit.display.palette import BAD, CUT, GOOD, INK, LIT, Tone
from teachkit.display.words import listing, plural, rounded
from teachkit.errors import InputError
from teachkit.traces.apriori.lattice import FULL, label
from teachkit.traces.step_tables import item_labels
from teachkit.widgets.panel import Panel, row, toggles

MEASURES: dict[str, Callable[[list[Fraction]], Any]] = {
    "total": sum,
    "mean": mean,
    "lowest": min,
    "highest": max,
}
BOUNDS = {"at most": le, "at least": ge}
TONES = {"passes": GOOD, "fails": BAD, "pruned": CUT, "lost": Tone("!", INK, LIT.fill)}


def search(satisfies: Mapping[Itemset, bool]) -> dict[Itemset, str]:
    """The verdicts of a search that tests an itemset only if its subsets passed. Shortest first."""
    verdicts: dict[Itemset, str] = {}
    for itemset, satisfied in satisfies.items():
        if all(verdicts[part] == "passes" for part in subsets(itemset) if part):
            verdicts[itemset] = "passes" if satisfied else "fails"
        else:
            verdicts[itemset] = "lost" if satisfied else "pruned"
    return verdicts


class Constraint(Panel):
    """Controls that word a constraint, above the lattice of the priced items."""

    def __init__(self, prices: Mapping[Item, float], measure: str, bound: str, limit: int) -> None:
        self.prices = {item: Fraction(str(price)) for item, price in prices.items()}
        items = ordered(prices)
        chosen = (each for k in range(len(items)) for each in combinations(items, k + 1))
        self.itemsets = list(map(frozenset, chosen))
        self.measure = toggles(MEASURES, measure, "auto")
        self.bound = toggles(BOUNDS, bound, "auto")
        highest = max(ceil(sum(self.prices.values())), limit)
        self.limit = w.IntSlider(limit, min=0, max=highest, description="limit")
        line = row(self.measure, w.Label("price"), self.bound, self.limit)
        super().__init__([line], [self.measure, self.bound, self.limit])

    def values(self) -> dict[Itemset, Fraction]:
        measure = MEASURES[self.measure.value]
        return {each: measure([self.prices[item] for item in each]) for each in self.itemsets}

    def verdicts(self) -> dict[Itemset, str]:
        within, limit = BOUNDS[self.bound.value], self.limit.value
        return search({each: within(value, limit) for each, value in self.values().items()})

    def lattice(self, verdicts: Mapping[Itemset, str]) -> Drawing:
        labels = item_labels(ordered(self.prices))
        notes = {each: rounded(float(value)) for each, value in self.values().items()}
        rows: list[dict[Hashable, list[str]]] = [
            {each: label(each, labels) for each in same} for _, same in groupby(self.itemsets, len)
        ]
        edges = [(part, each) for each in self.itemsets for part in subsets(each) if part]
        longest = max(notes.values(), key=len)
        layers = Layers(rows, edges, TONES, f"✓ {longest}", labels.key() if labels else [])
        alt = "; ".join(f"{name(each)} {verdict}" for each, verdict in verdicts.items())
        return layers.draw({x: Look(TONES[verdicts[x]], notes[x]) for x in verdicts}, alt)

    def scene(self) -> list[Block]:
        verdicts = self.verdicts()
        found, lost = (list(verdicts.values()).count(each) for each in ("passes", "lost"))
        sentence = (
            f"Pruning with “{self.measure.value} price {self.bound.value} {self.limit.value}” "
            f"finds {plural(found, 'itemset')} and loses {lost}."
        )
        key = Note(f"The number in each box is the {self.measure.value} price of the itemset.")
        return [Callout(sentence, BAD if lost else GOOD), self.lattice(verdicts), key]


def constraint(
    prices: Mapping[Item, float], measure: str = "total", bound: str = "at most", limit: int = 10
) -> Constraint:
    """The lattice of a few items, pruned with a constraint such as "total price at most 10"."""
    if not isinstance(prices, Mapping) or not 0 < len(prices) <= FULL:
        raise InputError(f'Give the prices of 1 to {FULL} items, as in {{"tea": 2, "jam": 3}}.')
    for item, price in prices.items():
        if isinstance(price, bool) or not isinstance(price, Real) or not abs(price) < inf:
            raise InputError(f"The price of {item!r} is {price!r}. Give a number.")
    for given, known in [(measure, list(MEASURES)), (bound, list(BOUNDS))]:
        if given not in known:
            raise InputError(f"{given!r} is unknown. Choose {listing(known, last='or')}.")
    if not isinstance(limit, int) or limit < 0:
        raise InputError(f"The limit is {limit!r}. Give a whole number from 0 up.")
    return Constraint(prices, measure, bound, limit)
