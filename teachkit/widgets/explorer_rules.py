"""The rules behind the explorer: mined once for each target, then filtered for each view."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from teachkit.data.baskets import Baskets
from teachkit.data.items import Item, ordered
from teachkit.data.thresholds import least_count, reaches
from teachkit.engine.mine import mine
from teachkit.engine.mine_target import holding_target, mine_target
from teachkit.engine.refusal import collect
from teachkit.errors import TooLargeError
from teachkit.patterns.rule_generation import best_target_pair, target_items
from teachkit.patterns.rules import Rules

Call = tuple[str, dict[str, Any]]  # a method of Rules, and its arguments

SHOWN = 15  # rows of the table
LIMIT = 500_000  # rules that a slider can filter without a wait
MANY_BASKETS = 30_000  # with more, each rule takes so long to count that a target gets fewer
STEPS = (10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90)
SUPPORTS = [*(step / 10**power for power in range(7, 1, -1) for step in STEPS), 1.0]
LOWEST = 0.001  # unless the user asks for less, or few pairs are that common


@dataclass(frozen=True)
class View:
    """What the controls ask for. A 0 or an empty tuple asks for nothing."""

    min_support: float
    min_confidence: float
    min_lift: float
    max_len: int
    target: tuple[Item, ...]
    containing: tuple[Item, ...]
    excluding: tuple[Item, ...]
    significant: bool
    non_redundant: bool
    sort: str

    def asked(self, *names: str) -> dict[str, Any]:
        """Those of the named settings that are set, as keyword arguments."""
        values = {name: getattr(self, name) for name in names if getattr(self, name)}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}

    def last_steps(self) -> list[Call]:
        """The methods of Rules to call at the end. Picking an item changes no rule's verdict."""
        steps: list[Call] = []
        if self.non_redundant:
            steps.append(("non_redundant", {}))
        if items := self.asked("containing", "excluding"):
            steps.append(("where", items))
        if self.sort != "lift":
            steps.append(("sort", {"by": self.sort}))
        return steps

    def code(self) -> str:
        """The Python that gives the same rules."""

        def written(arguments: dict[str, Any]) -> str:
            return ", ".join(f"{name}={value!r}" for name, value in arguments.items())

        def chained(steps: list[Call]) -> str:
            return "".join(f".{method}({written(arguments)})" for method, arguments in steps)

        bounds = self.asked("min_confidence", "min_lift")
        steps: list[Call] = [("significant", {})] if self.significant else []
        steps += self.last_steps()
        mined = written(self.asked("target", "min_support", "max_len"))
        if not self.target:
            calls = chained([("rules", bounds), *steps])
            return f"itemsets = tk.mine(baskets, {mined})\nrules = itemsets{calls}"
        calls = chained([("where", bounds), *steps] if bounds else steps)
        return f"found = tk.mine_target(baskets, {mined})\nrules = found{calls}"


class RulePool:
    """Every rule of one target, or of none, down to the lowest of the support's `stops`."""

    def __init__(
        self, baskets: Baskets, target: tuple[Item, ...], asked: float | None, max_len: int | None
    ) -> None:
        wanted = support_stops(baskets, target, asked)
        first = first_that_fits(baskets, target, wanted, max_len or len(baskets.items))
        top = bisect_left(wanted, max(baskets.best_pair_count() / len(baskets), asked or 0))
        self.stops = wanted[first : max(top + 1, first + 2)]
        self.capped = first > 0  # by the number of rules
        if target:
            self.rules = mine_target(baskets, target, self.stops[0], max_len=max_len)
        else:
            self.rules = mine(baskets, self.stops[0], max_len=max_len).rules()

    @cached_property
    def items(self) -> list[Item]:
        """Those that are in some rule."""
        catalog = self.rules.catalog
        codes = np.unique(catalog.members[np.unique(self.rules.sides)])
        return ordered(catalog.items[code] for code in codes[codes >= 0])

    @cached_property
    def significant(self) -> Rules:
        """Significance does not depend on the other filters, so it is judged once."""
        return self.rules.significant()

    @cached_property
    def surest_first(self) -> Rules:
        return self.rules.sort("p_value", ascending=True)

    def select(self, view: View) -> Rules:
        """The rules in view. The length goes first, so that no advice cites a longer rule."""
        bounds = view.asked("max_len", "min_support", "min_confidence", "min_lift")
        rules = (self.significant if view.significant else self.rules).where(**bounds)
        if view.significant and not rules:
            rules = self.surest_first.where(**bounds)[:1].significant()  # says which came closest
        for method, arguments in view.last_steps():
            rules = getattr(rules, method)(**arguments)
        return rules

    def tightened(self, view: View, measure: str, stops: list[float]) -> View:
        """The view at the highest of these minimums that still fills the table."""
        best = np.sort(self.select(view).measure(measure))[-SHOWN:]
        reached = [stop for stop in stops if len(best) and reaches(best[0], stop)]
        least: Any = max(reached, default=stops[0])
        return replace(view, **{f"min_{measure}": least})


def support_stops(baskets: Baskets, target: tuple[Item, ...], asked: float | None) -> list[float]:
    """Round supports, each for another count. They start well below the commonest pair."""
    total = len(baskets)
    if target:
        best = best_target_pair(baskets, target_items(baskets, target))
    else:
        best = baskets.best_pair_count()
    lowest = max(min(least_count(total, LOWEST), best // 10), min(2, best))
    by_count = {least_count(total, each): each for each in SUPPORTS}
    if asked:
        count = least_count(total, asked)
        by_count[count] = asked
        lowest = min(lowest, count) if target else count
    return [by_count[count] for count in sorted(by_count) if count >= lowest]


def first_that_fits(
    baskets: Baskets, target: tuple[Item, ...], stops: list[float], longest: int
) -> int:
    """The place of the lowest support whose rules are few enough for a slider."""

    def fits(support: float) -> bool:
        count = least_count(len(baskets), support)
        if target:
            aim = target_items(baskets, target)
            room = LIMIT // 2 if len(baskets) <= MANY_BASKETS else LIMIT // 10
            return holding_target(baskets, aim, count, longest, room) is not None
        return few_enough(baskets, count, longest, LIMIT // 2)

    first = 0 if fits(stops[0]) else bisect_left(stops, True, key=fits)
    if first == len(stops):
        raise TooLargeError("That is too many rules for a slider. Set a lower max_len, such as 3.")
    return first


def few_enough(baskets: Baskets, count: int, longest: int, most_itemsets: int) -> bool:
    """Whether a slider can filter every rule of this count."""
    found = collect(baskets, count, longest, most_itemsets)
    rules = (len(counts) * (2 ** members.shape[1] - 2) for members, counts in found or [])
    return found is not None and sum(rules) <= LIMIT
