"""The itemsets and rules behind the threshold sliders: mined once, then filtered at each move."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace

import numpy as np

from teachkit.data.baskets import Baskets
from teachkit.engine.mine import mine
from teachkit.engine.refusal import collect
from teachkit.errors import TooLargeError
from teachkit.patterns.itemsets import Itemsets
from teachkit.patterns.rules import Rules
from teachkit.widgets.explorer_rules import LIMIT, few_enough

MOST_ITEMSETS = 20_000
TOO_MANY = (
    "These thresholds give too many itemsets or rules to follow on a slider. "
    "Move the sliders to the right, or use tk.mine."
)


class Results:
    """Keeps every rule at the lowest of the slider's `counts` where they are few enough."""

    def __init__(self, baskets: Baskets, counts: list[int]) -> None:
        self.baskets, self.longest = baskets, len(baskets.items)
        place = bisect_left(
            counts, True, key=lambda count: few_enough(baskets, count, self.longest, MOST_ITEMSETS)
        )
        self.itemsets = mine(baskets, min_count=[*counts, len(baskets) + 1][place])
        self.rules = self.itemsets.rules()

    def at(self, count: int, confidence: float) -> tuple[Itemsets, Rules]:
        """What `mine` and `rules` give. They are run if no kept rule is left: they can say why."""
        if count >= self.itemsets.min_count:
            kept = self.rules.take(np.flatnonzero(self.rules.measure("count") >= count))
            if kept:
                chosen = self.itemsets.chosen[self.itemsets.measure("count") >= count]
                itemsets = replace(self.itemsets, chosen=chosen, min_count=count)
                return itemsets, kept.where(min_confidence=confidence or None)
        elif collect(self.baskets, count, self.longest, MOST_ITEMSETS) is None:
            raise TooLargeError(TOO_MANY)  # the miner's own refusal takes time to advise
        itemsets = mine(self.baskets, min_count=count)
        with suppress(TooLargeError):
            return itemsets, itemsets.rules(confidence, limit=LIMIT)
        raise TooLargeError(TOO_MANY)
