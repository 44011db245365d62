"""Sliders for the four cells of a rule's 2x2 table."""

import ipywidgets as w

from teachkit.data.items import name
from teachkit.display.blocks import Block, Columns, Table
from teachkit.errors import InputError
from teachkit.patterns.areas import NAMES, areas
from teachkit.patterns.measures import CONFIDENCE, LIFT, SUPPORT
from teachkit.patterns.rule import Rule
from teachkit.widgets.panel import Panel, row


class TwoByTwo(Panel):
    """The areas and the measures of a rule whose counts can be moved."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.cells = [
            w.IntSlider(count, max=max(rule.total, 10), description=label, layout={"width": "30em"})
            for label, count in zip(NAMES, rule.cells)
        ]
        super().__init__([row(*self.cells[:2]), row(*self.cells[2:])], self.cells)

    def scene(self) -> list[Block]:
        both, only_x, only_y, neither = (cell.value for cell in self.cells)
        sides = self.rule.antecedent, self.rule.consequent
        total = both + only_x + only_y + neither
        rule = Rule.from_counts(*sides, both=both, x=both + only_x, y=both + only_y, total=total)
        rows = [[each.name, each.worked(rule.counts)] for each in (SUPPORT, CONFIDENCE, LIFT)]
        tables: list[Block] = [rule.two_by_two(), Table(["measure", "value"], rows, "ll")]
        return [
            f"X is {name(rule.antecedent)} and Y is {name(rule.consequent)}.",
            Columns([[areas(rule)], tables]),
            rule.sentence(),
        ]


def two_by_two(rule: Rule) -> TwoByTwo:
    """Move the counts behind a rule, and watch its support, confidence and lift."""
    if not isinstance(rule, Rule):
        raise InputError(
            "two_by_two takes one rule, such as rules[0] or tk.Rule.of(baskets, x, y)."
        )
    return TwoByTwo(rule)
