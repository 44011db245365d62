"""The itemsets and rules behind the threshold sliders: mined once, then filtered at each move."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from teachkit.data.baskets import Baskets
from teachkit.data.thresholds import reaches
from teachkit.display.words import percent
from teachkit.engine.mine import mine
from teachkit.engine.refusal import collect
from teachkit.errors import TooLargeError
from teachkit.patterns.itemsets import Itemsets
from teachkit.patterns.rules import Rules
from teachkit.widgets.explorer_rules import LIMIT, few_enough

STOPS = 40  # positions of the support slider
MOST_ITEMSETS = 20_000
TOO_MANY = (
    "These thresholds give too many itemsets or rules to follow on a slider. "
    "Move the sliders to the right, or use tk.mine."
)


class Results:
    """The support's `stops`, and every rule at the lowest stop where they are few enough."""

    def __init__(self, baskets: Baskets, start: int) -> None:
        self.baskets, self.longest, total = baskets, len(baskets.items), len(baskets)
        steady = range(1, total + 1) if total <= STOPS else np.geomspace(1, total, STOPS).round()
        counts = sorted({start, *map(int, steady)})
        self.stops = [(f"{percent(n / total)} ({n:,})", n) for n in counts]
        fits = partial(few_enough, baskets, longest=self.longest, most_itemsets=MOST_ITEMSETS)
        lowest = [*counts, total + 1][bisect_left(counts, True, key=fits)]
        self.itemsets = mine(baskets, min_count=lowest)
        self.rules = self.itemsets.rules()
        self.confidences = self.rules.measure("confidence")

    def at(self, count: int, confidence: float) -> tuple[Itemsets, Rules]:
        """What `mine` and `rules` give. They are run if no kept rule is left: they can say why."""
        if count >= self.itemsets.min_count:
            frequent = self.rules.measure("count") >= count
            confident = frequent & reaches(self.confidences, confidence)
            if kept := self.rules.take(np.flatnonzero(confident if confident.any() else frequent)):
                chosen = self.itemsets.chosen[self.itemsets.measure("count") >= count]
                itemsets = replace(self.itemsets, chosen=chosen, min_count=count)
                return itemsets, kept.where(min_confidence=confidence or None)
        elif collect(self.baskets, count, self.longest, MOST_ITEMSETS) is None:
            raise TooLargeError(TOO_MANY)  # the miner's own refusal takes time to advise
        itemsets = mine(self.baskets, min_count=count)
        with suppress(TooLargeError):
            return itemsets, itemsets.rules(confidence, limit=LIMIT)
        raise TooLargeError(TOO_MANY)
