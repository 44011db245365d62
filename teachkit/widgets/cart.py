"""Fill a cart, and see what the rules offer."""

from typing import Any

import ipywidgets as w
import numpy as np

from teachkit.data.items import Item, Items, ordered
from teachkit.display.blocks import Block, Callout
from teachkit.display.palette import LIT
from teachkit.errors import InputError
from teachkit.patterns.rules import Rules
from teachkit.widgets.panel import Panel, button, row, toggles

SHELF = 1_000  # of more items than this, the list has only those on the left of some rule
OFFERS = 10  # every offer of a classroom example


class Cart(Panel):
    """A list to add items from, a button to take each one out, and the offers."""

    def __init__(self, rules: Rules, items: Items) -> None:
        self.rules, self.items = rules, set(rules.recommend(items).cart)
        stock = rules.catalog.items
        if len(stock) > SHELF:
            codes = np.unique(rules.catalog.members[np.unique(rules.sides[0])])
            stock = [stock[code] for code in codes if code >= 0]
        self.stock = ordered(stock)
        options = [("choose an item…", -1), *((str(item), n) for n, item in enumerate(self.stock))]
        self.shelf = w.Dropdown(options=options, description="Add")
        self.by = toggles(["confidence", "lift"], "confidence")
        self.shelf.style.description_width = "initial"
        self.shelf.observe(self.add, "value")
        self.contents = row(*map(self.button, ordered(self.items)))
        super().__init__([row(self.shelf, w.Label("Rank by"), self.by), self.contents], [self.by])

    def button(self, item: Item) -> w.Button:
        look = {"icon": "times", "button_style": "primary", "tooltip": "Take out of the cart"}
        return button(str(item), lambda: self.fill(self.items - {item}), **look)

    def add(self, change: Any) -> None:
        if change.new >= 0:
            self.fill(self.items | {self.stock[change.new]})
            self.shelf.value = -1

    def fill(self, items: set[Item]) -> None:
        """Make the cart hold just these items."""
        self.items, old = items, self.contents.children
        self.contents.children = tuple(map(self.button, ordered(items)))
        for each in old:
            each.close()
        self.repaint()

    def scene(self) -> list[Block]:
        offers = self.rules.recommend(self.items, self.by.value)
        if not self.items:
            return list(offers.notes)
        best = [Callout(f"Offer {item}. {rule.sentence()}", LIT) for item, rule in offers[:1]]
        return [*best, *offers.blocks(OFFERS)]


def cart(rules: Rules, items: Items = ()) -> Cart:
    """A cart to fill, with what the rules offer for it. It starts with `items`."""
    if not isinstance(rules, Rules):
        raise InputError("cart takes rules, such as tk.mine(baskets, min_support=0.01).rules().")
    return Cart(rules, items)
