"""Support and confidence sliders over some baskets' itemsets and rules."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any
from zlib import crc32

import ipywidgets as w
import numpy as np
from traitlets import TraitError

from teachkit.data.baskets import Baskets
from teachkit.data.items import name
from teachkit.data.thresholds import least_count
from teachkit.data.typed_baskets import as_typed
from teachkit.display.blocks import Block, Callout, Columns, Drawing
from teachkit.display.page import ROWS, Page
from teachkit.display.palette import GOOD, LIT
from teachkit.display.steps import Trace
from teachkit.display.text import width
from teachkit.display.words import plural, sub
from teachkit.errors import InputError, TooLargeError
from teachkit.patterns.itemsets import Itemsets
from teachkit.patterns.rules import Rules
from teachkit.traces.apriori.apriori_trace import AprioriTrace, apriori
from teachkit.widgets import pane
from teachkit.widgets.basket_box import BasketBox, remarks, typed
from teachkit.widgets.download import DeckButtons
from teachkit.widgets.memory import Memory
from teachkit.widgets.panel import (
    Panel,
    button,
    confidence_slider,
    row,
    set_visible,
    slider,
    style_sheet,
    toggles,
)
from teachkit.widgets.player import Player
from teachkit.widgets.threshold_results import STOPS, Results

TRACED_ITEMS, TRACED_ITEMSETS = 30, 1023  # the most frequent ones whose working is shown
BESIDE_RULES = 700  # pixels: a lattice up to this wide leaves room for the rules
SHORT_ITEMSET = 18  # characters: rules from longer itemsets wrap beside a lattice
VIEWS = [("Tables", "tables"), ("Lattice", "lattice"), ("Flow", "flow"), ("Player", "player")]
TOO_LONG = (
    "At this support, Apriori's working is too long to show. "
    "Move the support slider to the right, or choose Tables."
)
CHANGED = Callout("The baskets have changed. Click “Use these baskets” to see their results.", LIT)


class Thresholds(Panel):
    """The itemsets, the rules and Apriori's working, at whatever the sliders say."""

    memory: Memory

    def __init__(
        self,
        baskets: Baskets,
        support: float,
        confidence: float,
        join: str,
        deck: Callable[[Trace, str, float], bytes],
    ) -> None:
        self.baskets = self.given = baskets
        self.given_text = self.used = as_typed(baskets) if len(baskets) <= STOPS else ""
        count = least_count(len(baskets), support, None)
        self.share = support  # as last chosen; other baskets get the same share
        self.remarks: list[Block] = []
        self.loading = False
        self.traces = lru_cache(maxsize=8)(apriori)
        self.results = Results(baskets, count)
        self.support = slider("Min support", self.results.stops, count)
        self.confidence = confidence_slider(confidence)
        self.join = toggles([("prefix join", "prefix"), ("union join", "union")], join, "auto")
        self.view = toggles(VIEWS, self.first_view(), "auto")
        self.edit = w.ToggleButton(description="Type other baskets", layout={"width": "auto"})
        self.again = button("Start again", self.start_again)
        self.box = BasketBox(self.used, self.use_typed)
        self.decks = DeckButtons(
            lambda kind: deck(self.trace(self.found()[0]), kind, self.confidence.value)
        )
        self.left, self.right, self.stage = pane.Pane("20em"), pane.Pane("34em"), w.Box()
        self.start = self.state()
        data = baskets.items, crc32(baskets.codes.tobytes()), crc32(baskets.starts.tobytes())
        self.memory = Memory("thresholds", data, self.used, count, confidence, join)
        super().__init__([], [])
        self.arrange()
        self.support.observe(self.choose_share, "value")
        for control in self.support, self.confidence, self.join, self.view, self.box.text:
            control.observe(self.change, "value")
        self.edit.observe(self.repaint, "value")
        if self.memory.values:
            self.load(self.memory.get("state", self.start))

    def arrange(self) -> None:
        sheet = style_sheet(pane.STYLE + ".teachkit-wide .widget-readout { min-width: 7.5em }")
        self.support.add_class("teachkit-wide")
        self.confidence.layout.width = "23em"
        sliders = row(self.support, self.confidence, self.join)
        buttons = row(self.view, self.edit, self.again, self.decks)
        panes = w.Box([self.left, self.right], layout={"flex_flow": "row wrap"})
        self.children = [sheet, buttons, self.box, sliders, self.screen, panes, self.stage]

    def first_view(self) -> str:
        """The lattice, if it fits beside the rules without making their names wrap."""
        with suppress(TooLargeError):
            trace = self.trace(self.found()[0])
            longest = max(map(width, map(name, trace.itemsets)), default=0)
            if longest <= SHORT_ITEMSET and is_narrow(trace.picture()):
                return "lattice"
        return "tables"

    def state(self) -> dict[str, Any]:
        """All that a person can type or choose."""
        chosen = {key: getattr(self, key).value for key in ("confidence", "join", "view")}
        return {"text": self.box.text.value, "used": self.used, "share": self.share, **chosen}

    def load(self, state: dict[str, Any]) -> None:
        """Set every control, and repaint once. What does not fit is left as it is."""
        self.loading = True
        with suppress(InputError, KeyError, TypeError, AttributeError, TraitError):
            self.box.text.value = state["text"]
            self.take(state["used"], state["share"])
            for key in "confidence", "join", "view":
                getattr(self, key).value = state[key]
        self.edit.value = self.box.text.value != self.used
        self.loading = False
        self.repaint()

    def take(self, text: str, share: float) -> None:
        """Switch to the baskets of this text, with the least count that reaches the share."""
        baskets = self.given if text == self.given_text else typed(text)
        count = least_count(len(baskets), share, None)
        self.baskets, self.used, self.share = baskets, text, share
        self.remarks = [] if baskets is self.given else remarks(text)
        self.results = Results(baskets, count)
        self.support.options = self.results.stops
        self.support.value = count

    def choose_share(self, change: Any) -> None:
        if not self.loading:
            self.share = change.new / len(self.baskets)

    def change(self, change: object = None) -> None:
        if not self.loading:
            self.memory.set("state", self.state())
            self.repaint()

    def use_typed(self) -> None:
        self.load(self.state() | {"used": self.box.text.value})
        if self.view.value == "lattice":
            self.view.value = self.first_view()
        self.change()

    def start_again(self) -> None:
        """Go back to what the cell gave. A second click brings the person's own work back."""
        aside = self.set_aside()
        own = self.box.text.value != self.given_text
        self.memory.set("aside", self.state() if own else {})
        self.load(aside or self.start)
        self.change()

    def set_aside(self) -> dict[str, Any]:
        """The work that Start again put away, unless other baskets have been typed since."""
        return self.memory.get("aside", {}) if self.box.text.value == self.given_text else {}

    def found(self) -> tuple[Itemsets, Rules]:
        return self.results.at(self.support.value, self.confidence.value)

    def trace(self, itemsets: Itemsets) -> AprioriTrace:
        """Apriori's working, which takes far longer than its result."""
        if (itemsets.measure("len") == 1).sum() > TRACED_ITEMS or len(itemsets) > TRACED_ITEMSETS:
            raise TooLargeError(TOO_LONG)
        return self.traces(self.baskets, min_count=itemsets.min_count, join=self.join.value)

    def repaint(self, change: object = None) -> None:
        if self.loading:
            return
        typing = self.box.text.value != self.used
        set_visible(self.box, self.edit.value or typing)
        self.again.description = "Back to my baskets" if self.set_aside() else "Start again"
        self.decks.reset(enabled=not typing)
        with self.left.screen.hold_sync(), self.right.screen.hold_sync():  # to share one frame
            super().repaint()

    def scene(self) -> list[Block]:
        """The lines under the sliders. The panes are filled too, or emptied."""
        try:
            if self.box.text.value == self.used:
                itemsets, rules = self.found()
                self.fill(itemsets, rules)
                if self.view.value == "player":  # it needs the room, and would be given away
                    return self.remarks
                return [*self.remarks, summary(itemsets, rules)]
        except InputError:
            self.empty()
            raise
        self.empty()
        return [CHANGED]

    def empty(self) -> None:
        self.left.show([])
        self.right.show([])
        self.put_on_stage(None)

    def fill(self, itemsets: Itemsets, rules: Rules) -> None:
        view = self.view.value
        self.put_on_stage(self.trace(itemsets) if view == "player" else None)
        blocks: list[Block] = []
        if view == "flow":
            blocks = self.trace(itemsets).flow().blocks()
        elif view == "lattice":
            trace = self.trace(itemsets)
            blocks = [*trace.lattice().blocks(), trace.sizes()]
        title = plural(len(itemsets), "frequent itemset")
        self.left.show(itemsets if view == "tables" else blocks, title)
        self.left.layout.flex = "3 1 20em" if view == "tables" else "72 1 20em"
        title = f"{plural(len(rules), 'rule')} {rules.criteria}".strip()
        self.right.show(rules if view == "tables" or is_narrow(blocks) else [], title)

    def put_on_stage(self, trace: Trace | None) -> None:
        """A player stays, at its step, for as long as its trace does."""
        old = self.stage.children
        if [player.trace for player in old] != [trace]:
            self.stage.children = [Player(trace, 1)] if trace else []
            for player in old:
                player.close()

    def still(self) -> Page:
        rows = pane.PAGE if len(self.baskets) <= STOPS else ROWS
        panes = Columns([self.left.still(rows), self.right.still(rows)])
        steps = [block for player in self.stage.children for block in player.shown]
        return Page([*super().still().blocks(), panes, *steps])


def is_narrow(blocks: list[Block]) -> bool:
    """Whether there is a picture, with room for the rules beside it."""
    return any(isinstance(block, Drawing) and block.width <= BESIDE_RULES for block in blocks)


def summary(itemsets: Itemsets, rules: Rules) -> Block:
    """The minimum as a count, and how much it lets through."""
    total = len(itemsets.baskets)
    found = f"{plural(len(itemsets), 'frequent itemset')}, {plural(len(rules), 'rule')}."
    minimum = f"The minimum count is {itemsets.min_count:,} of {total:,}."
    sizes = np.bincount(itemsets.measure("len"))[1:]
    levels = ", ".join(f"{sub('L', k)}:\xa0{size:,}" for k, size in enumerate(sizes, 1))
    return Callout(f"{found} {minimum} {levels}".strip(), GOOD)
