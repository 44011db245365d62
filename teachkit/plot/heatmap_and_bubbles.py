"""Rules in a grid, with a row for each antecedent and a column for each consequent."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from teachkit.data.arrays import Ints
from teachkit.display.palette import FAINT, GREY, PAPER
from teachkit.display.words import percent, plural
from teachkit.plot.card import blank, card, check_room, measured
from teachkit.plot.labels import as_typed, pitch, side
from teachkit.plot.rule_marks import (
    Plotted,
    checked,
    dots,
    lift_scale,
    numbers,
    order_of,
    write_lift,
)

COLUMNS = 12  # consequents


def heatmap(rules: Plotted, *, top: int = 30, ax: Axes | None = None) -> Axes:
    """Each rule's lift as a coloured cell, for the first `top` antecedents."""
    top = checked(rules, top)
    if not rules:
        return blank(ax, "No rules", rules.why_empty())
    with grid(ax, rules, top, "lift") as (ax, shown, rows, columns):
        lift = shown.measure("lift")
        cells = np.full((rows.max() + 1, columns.max() + 1), np.nan)
        cells[rows, columns] = lift
        down, across = (np.arange(size + 1) - 0.5 for size in cells.shape)
        marks = ax.pcolormesh(across, down, cells, ec=FAINT, lw=0.5, **lift_scale(ax, lift))
        for x, y, value in zip(columns, rows, lift):
            write_lift(ax, x, y, value, marks)
    return ax


def bubbles(rules: Plotted, *, top: int = 30, ax: Axes | None = None) -> Axes:
    """Each rule as a bubble, its area the support and its colour the lift."""
    top = checked(rules, top)
    if not rules:
        return blank(ax, "No rules", rules.why_empty())
    with grid(ax, rules, top, "support", "lift") as (ax, shown, rows, columns):
        support = shown.measure("support")
        across = 1.7 * np.sqrt(support / support.max())
        dots(ax, columns, rows, shown.measure("lift"), across)
        ends = {percent(support[n]): across[n] for n in (support.argmin(), support.argmax())}
        look: dict[str, Any] = {"marker": "o", "ls": "", "mfc": PAPER, "mec": GREY}
        keys = [Line2D([], [], ms=size * rcParams["font.size"], **look) for size in ends.values()]
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 0), "frameon": False}
        ax.legend(keys, list(ends), title="support", labelspacing=0.9, **place)
        ax.grid(True)
    return ax


def firsts(values: Ints) -> Ints:
    """The values numbered 0, 1, 2 and so on, in the order in which each first appears."""
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    return first.argsort().argsort()[which]


@contextmanager
def grid(
    ax: Axes | None, rules: Plotted, top: int, *measures: str
) -> Iterator[tuple[Axes, Plotted, Ints, Ints]]:
    """Labelled axes, the rules that fit, and each one's row and column.

    Whole rows and columns are left out, so an empty cell always means that there is no such rule.
    """
    shown = rules.take(np.flatnonzero(firsts(rules.sides[1]) < COLUMNS))
    shown = shown.take(np.flatnonzero(firsts(shown.sides[0]) < top))
    rows, columns = map(firsts, shown.sides)
    check_room(rows.max() + 1, "rows")
    left = [side(each, 52) for each in dict.fromkeys(rule.antecedent for rule in shown)]
    few = columns.max() < 4  # then the labels have room to lie flat
    consequents = dict.fromkeys(rule.consequent for rule in shown)
    below = [side(each, 20 if few else 38) for each in consequents]
    title = plural(len(rules), "rule")
    if len(shown) < len(rules):
        title = f"{len(shown):,} of {title}: the top rows and columns {order_of(rules)}"
    slanted = max(0.5, 1.5 * pitch(below) + 0.17)  # with a gap between two labels
    column = max(1.2, max(measured(below))[0] + 0.25) if few else slanted
    wide = len(below) * column + 0.4
    high = max(1.5, len(left) * max(0.31, pitch(left) + 0.04))
    with card(ax, wide, high, title, [numbers(shown, *measures)]) as ax:
        slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        ax.set_xticks(range(len(below)), below, **as_typed(below), **({} if few else slant))
        ax.set_yticks(range(len(left)), left, **as_typed(left))
        ax.set_xlabel("consequent", weight="bold")
        ax.set_ylabel("antecedent", weight="bold", labelpad=8)
        yield ax, shown, rows, columns
        ax.set(xlim=(-0.5, len(below) - 0.5), ylim=(len(left) - 0.5, -0.5))
