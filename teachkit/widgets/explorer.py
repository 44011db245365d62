"""The rule explorer: sliders and filters over a table, four pictures and one rule's working."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import Any
from zlib import crc32

import ipywidgets as w
import numpy as np

from teachkit.data import thresholds
from teachkit.data.baskets import Baskets, BasketsLike, as_baskets
from teachkit.data.items import Item, Items, as_itemset, ordered
from teachkit.display.blocks import Block, Callout, Note, Table
from teachkit.display.html import data_url
from teachkit.display.words import percent, plural, rounded
from teachkit.errors import InputError, TooLargeError
from teachkit.patterns.rule_generation import target_items
from teachkit.patterns.rules import Rules
from teachkit.widgets.code_box import code_box
from teachkit.widgets.download import download_link
from teachkit.widgets.explorer_rules import SHOWN, RulePool, View
from teachkit.widgets.memory import Memory
from teachkit.widgets.panel import (
    Panel,
    button,
    confidence_slider,
    row,
    set_visible,
    slider,
    toggles,
)

LIFTS = (0, 1, 1.1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)
PICTURES = {"Scatter": 20_000, "Heatmap": 20, "Graph": 15, "Bubbles": 20}  # each one's `top`
HIGHEST_START = 0.1  # at a higher support, only rules of the commonest items would show
TABLE, ONE_RULE = "Table", "One rule"


class Explorer(Panel):
    """`rules` holds the rules in view, and `code` the Python that gives the view."""

    extra: str  # the picture, as HTML
    place: int | None  # of the rule that is explained

    def __init__(
        self, baskets: Baskets, pool_of: Callable[[tuple[Item, ...]], RulePool], start: View
    ) -> None:
        self.baskets, self.pool_of = baskets, pool_of
        self.adjusting = False  # while the explorer itself moves a control
        pool = pool_of(start.target)
        supports = self.supports(pool)
        lifts = [(rounded(x, 4) if x else "any", x) for x in sorted({start.min_lift, *LIFTS})]
        longest = start.max_len or int(np.diff(baskets.starts).max())
        lengths = [(str(k), k) for k in range(2, min(max(longest, 3), start.max_len or 10))]
        lengths.append((str(start.max_len or "any"), start.max_len))
        items = [(item,) for item in pool.items]
        targets = [start.target, *((each,) for each in [*baskets.item_columns, *baskets.items])]
        self.controls = {
            "min_support": slider("Min support", supports, start.min_support),
            "min_confidence": confidence_slider(start.min_confidence),
            "min_lift": slider("Min lift", lifts, start.min_lift),
            "max_len": slider("Max items", lengths, start.max_len),
            "containing": menu("With", "any item", items),
            "excluding": menu("Without", "no item", items),
            "target": menu("Target", "anything", targets, start.target),
            "significant": switch("Significant only"),
            "non_redundant": switch("Hide redundant"),
            "sort": w.Dropdown(options=["lift", "confidence", "support"], description="Sort by"),
        }
        controls = list(self.controls.values())
        self.sliders = controls[:4]
        for each in self.sliders:
            each.style.description_width, each.layout.width = "9em", "33em"
        self.tab = toggles([TABLE, *PICTURES, ONE_RULE], TABLE, width="7.5em")
        self.number = w.BoundedIntText(1, min=1, max=10**6, description="Rule no.")
        self.number.layout.width = self.controls["sort"].layout.width = "15em"
        self.export, self.link = button("Export CSV", self.offer_csv, icon="download"), w.HTML()
        rows = [row(*self.sliders[:2]), row(*self.sliders[2:]), row(*controls[4:7])]
        rows += [row(*controls[7:], self.export, self.link), row(self.tab, self.number)]
        self.controls["target"].observe(self.follow_target, "value")
        self.memory = Memory("explore", len(baskets), crc32(baskets.codes.tobytes()), start)
        for name in dict.fromkeys(["target", *self.controls]):  # the target sets the supports
            self.memory.keep(name, self.controls[name])
        super().__init__(rows, [*controls, self.tab, self.number])

    def offer_csv(self) -> None:
        self.link.value = download_link(self.rules)

    def supports(self, pool: RulePool) -> list[tuple[str, float]]:
        """The support slider's stops, each labelled with its count too."""
        counts = (thresholds.least_count(len(self.baskets), stop) for stop in pool.stops)
        return [(f"{percent(stop)} ({count:,})", stop) for stop, count in zip(pool.stops, counts)]

    def follow_target(self, change: object) -> None:
        """Each target has its own supports and items. If it has no rules here, go down to some."""
        with suppress(InputError):  # the scene will say what is wrong
            pool, view = self.pool, self.view
            support = max((x for x in pool.stops if x <= view.min_support), default=pool.stops[0])
            if not pool.select(replace(view, min_support=support)):
                widest = replace(view, min_support=pool.stops[0])
                support = pool.tightened(widest, "support", pool.stops).min_support
            self.adjusting = True
            refill(self.controls["min_support"], self.supports(pool), support)
            for control in self.controls["containing"], self.controls["excluding"]:
                choices = [*((item,) for item in pool.items), control.value]
                refill(control, entries(control.options[0][0], choices), control.value)
            self.adjusting = False

    @property
    def pool(self) -> RulePool:
        return self.pool_of(self.controls["target"].value)

    @property
    def view(self) -> View:
        return View(**{name: control.value for name, control in self.controls.items()})

    @property
    def rules(self) -> Rules:
        return self.pool.select(self.view)

    @property
    def code(self) -> str:
        code = self.view.code()
        if top := PICTURES.get(self.tab.value):
            return f"{code}\ntk.plot.{self.tab.value.lower()}(rules, top={top})"
        return code if self.place is None else f"{code}\nrules[{self.place}].explain()"

    def scene(self) -> list[Block]:
        rules, tab = self.rules, self.tab.value
        self.adjusting = True
        self.number.max, self.adjusting = max(len(rules), 1), False
        if rules and tab in PICTURES:
            self.extra = picture(tab, rules)
            return self.slider_limit(rules)
        if rules and tab == ONE_RULE:
            self.place = self.number.value - 1
            note = Note(f"Rule {self.number.value:,} of {len(rules):,}")
            return [note, *rules[self.place].explain().blocks()]
        return [*self.slider_limit(rules), *map(numbered, rules.blocks(SHOWN))]

    def slider_limit(self, rules: Rules) -> list[Block]:
        """Where the support slider stops and how to go lower, when that may be hiding rules."""
        pool, view = self.pool, self.view
        count = thresholds.least_count(len(self.baskets), pool.stops[0])
        if count == 1 or (rules and view.min_support > pool.stops[0] and not pool.capped):
            return []
        sentences = [
            f"Min support stops at {percent(pool.stops[0])}, or {plural(count, 'basket')}."
        ]
        if pool.capped:
            sentences.append("Below that there are too many rules for a slider.")
        if pool.capped and view.target:
            sentences.append("To go lower, give tk.explore a smaller max_len.")
        elif pool.capped:
            sentences.append("To go lower, choose a Target, or give tk.explore a smaller max_len.")
        else:
            sentences.append("To go lower, give tk.explore a smaller min_support.")
        return [Note(" ".join(sentences))]

    def repaint(self, change: object = None) -> None:
        """A table follows a slider as it moves. A picture is slower, and waits for its release."""
        if self.adjusting:
            return
        self.extra, self.place = "", None
        with self.screen.hold_sync():
            super().repaint()
            self.screen.value += self.extra + code_box(self.code)
        refused = any(isinstance(block, Callout) for block in self.shown[:1])
        self.link.value, self.export.disabled = "", refused
        set_visible(self.number, self.tab.value == ONE_RULE)
        for each in self.sliders:
            each.continuous_update = self.tab.value not in PICTURES


def menu(label: str, blank: str, choices: Iterable[tuple[Item, ...]], value: Any = ()) -> Any:
    options = entries(blank, choices)
    return w.Dropdown(options=options, value=value, description=label, layout={"width": "21em"})


def entries(blank: str, choices: Iterable[tuple[Item, ...]]) -> list[tuple[str, Any]]:
    return [(", ".join(map(str, each)) or blank, each) for each in dict.fromkeys([(), *choices])]


def refill(control: w.Widget, options: list[tuple[str, Any]], value: Any) -> None:
    control.options = options
    control.value = value


def switch(label: str) -> Any:
    return w.Checkbox(description=label, indent=False, layout={"width": "11em"})


def numbered(block: Block) -> Block:
    if not isinstance(block, Table):
        return block
    rows = [[str(number), *cells] for number, cells in enumerate(block.rows, 1)]
    return replace(block, header=["no.", *block.header], rows=rows, align="r" + block.align)


def picture(tab: str, rules: Rules) -> str:
    from teachkit import plot

    ax = getattr(plot, tab.lower())(rules, top=PICTURES[tab])
    source = data_url("image/png", ax.png())
    style = f"width:{ax.figure.get_figwidth() * 80:.0f}px;max-width:100%"
    return f'<img alt="{escape(repr(ax))}" src="{source}" style="{style}">'


def explore(
    baskets: BasketsLike,
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    min_confidence: float | None = None,
    min_lift: float = 0,
    max_len: int | None = None,
    target: Items | None = None,
) -> Explorer:
    """Explore the rules of real data. The arguments say where the controls start.

    The support and `max_len` also say how far they go, but a target can take the support
    lower. Thresholds left out suit the data.
    """
    data, asked = as_baskets(baskets), None
    if min_support is not None or min_count is not None:
        if (count := thresholds.least_count(len(data), min_support, min_count)) > len(data):
            raise InputError(f"min_count is at most {len(data):,}, the number of baskets.")
        asked = thresholds.support_share(min_support) if min_support else count / len(data)
    confidence = thresholds.share(0 if min_confidence is None else min_confidence, "min_confidence")
    lift = thresholds.number(min_lift, "min_lift")
    longest = thresholds.check_max_len(max_len) or 0
    if longest == 1:
        raise InputError("A rule needs two items. Give max_len=2 or more.")
    aim = () if target is None or not target_items(data, target) else ordered(as_itemset(target))
    pool_of = lru_cache(maxsize=4)(lambda target: RulePool(data, target, asked, longest or None))
    pool = pool_of(tuple(aim))
    if asked and asked < pool.stops[0]:
        raise TooLargeError(
            "That is too many rules for a slider. "
            f"Use min_support={pool.stops[0]}, or set a lower max_len, such as 3."
        )
    support = asked or pool.stops[0]
    start = View(support, confidence, lift, longest, tuple(aim), (), (), False, False, "lift")
    if min_confidence is None:
        start = pool.tightened(start, "confidence", [step / 20 for step in range(11)])
    if not asked:
        low = [stop for stop in pool.stops if stop <= max(HIGHEST_START, 10 / len(data))]
        start = pool.tightened(start, "support", low or pool.stops)
    return Explorer(data, pool_of, start)
