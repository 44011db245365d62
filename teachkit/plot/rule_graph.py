"""The graph: arrows run from items into a rule's node, and from there to its consequent."""

from itertools import count
from typing import Any, TypeAlias

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from numpy.typing import NDArray

from teachkit.data.items import ordered
from teachkit.display.palette import ABSENT, GREY, INK
from teachkit.errors import InputError
from teachkit.patterns.rules import Rules
from teachkit.plot.card import MOST_LABELS, blank, card, check_room, measured
from teachkit.plot.labels import FONT, wrap
from teachkit.plot.rule_marks import checked, headline, lift_scale, numbers, write_lift

Points: TypeAlias = NDArray[np.float64]  # a row of x and y for each node, in inches
Edges: TypeAlias = list[tuple[int, int]]

NODE, GAP = 0.24, 0.26  # a rule's radius, and the least space between two nodes
TURNS = 80  # of moving nodes off arrows


def graph(rules: Rules, *, top: int = 20, ax: Axes | None = None) -> Axes:
    """How items connect, through a node for each of the first `top` rules. Each shows its lift."""
    top = checked(rules, top)
    if not isinstance(rules, Rules):
        raise InputError(
            "A graph cannot show the order of visits. Use scatter, heatmap or bubbles."
        )
    if not rules:
        return blank(ax, "No rules", rules.why_empty())
    shown = rules[: min(top, MOST_LABELS)]
    items = ordered({item for rule in shown for item in rule.antecedent | rule.consequent})
    check_room(len(shown) + len(items), "rules and items")
    node = {item: number for number, item in enumerate(items, len(shown))}
    edges = [(node[item], n) for n, rule in enumerate(shown) for item in ordered(rule.antecedent)]
    edges += [(n, node[item]) for n, rule in enumerate(shown) for item in ordered(rule.consequent)]
    labels = [wrap(str(item), 22) for item in items]
    half = np.vstack([[(NODE, NODE)] * len(shown), np.array(measured(labels)) / 2 + 0.06])
    places = lay_out(edges, half)
    low, high = (places - half).min(axis=0) - 0.1, (places + half).max(axis=0) + 0.1
    spare = np.maximum((4, 1.8) - (high - low), 0) / 2
    low, high = low - spare, high + spare
    wide, tall = high - low + (0.4, 0)  # the key takes 0.4 inches
    with card(ax, wide, tall, headline(shown, rules), [numbers(shown, "lift")]) as ax:
        lift, size = shown.measure("lift"), rcParams["font.size"]
        area = (2 * NODE * 72 * size / FONT) ** 2
        across, up = places[: len(shown)].T
        marks = ax.scatter(across, up, area, lift, ec=GREY, **lift_scale(ax, lift))
        for (x, y), value in zip(places, lift):
            write_lift(ax, x, y, value, marks)
        box = {"boxstyle": "round,pad=0.3", "fc": ABSENT.fill, "ec": GREY}
        for (x, y), label in zip(places[len(shown) :], labels):
            ax.text(x, y, label, ha="center", va="center", color=INK, bbox=box)
        for start, end in edges:
            step, outward = places[end] - places[start], start < len(shown)
            inside = 1 / max(abs(step) / half[end]) if outward else NODE / np.hypot(*step)
            look: dict[str, Any] = {"color": INK if outward else ABSENT.line, "zorder": 0.8}
            ends = places[start], places[end] - inside * step
            ax.add_artist(
                FancyArrowPatch(*ends, arrowstyle="-|>", mutation_scale=size * 1.2, **look)
            )
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        ax.set_axis_off()
    return ax


def lay_out(edges: Edges, half: Points) -> Points:
    """Of a few layouts, the one with the least arrow hidden behind other nodes."""
    steps = steps_apart(edges, len(half))
    tries = []
    for seed in range(4):
        places = settle(np.random.RandomState(seed).normal(size=half.shape), steps)
        places = places @ np.linalg.svd(places, full_matrices=False).Vh.T  # the long way across
        room = np.sqrt(3 * (2 * half + GAP).prod(axis=1).sum()) / 2
        tries.append(spread(places * room * (1.15, 0.85), edges, half))
    return min(tries, key=lambda places: abs(off_arrows(places, edges, half)).sum())


def steps_apart(edges: Edges, nodes: int) -> Points:
    """The fewest arrows between each two nodes. Separate parts are kept close."""
    steps = np.where(np.eye(nodes), 0, np.inf)
    for start, end in edges:
        steps[start, end] = steps[end, start] = 1
    for via in range(nodes):
        steps = np.minimum(steps, steps[:, [via]] + steps[via])
    return np.nan_to_num(steps, posinf=steps[np.isfinite(steps)].max() / 2 + 2)


def settle(places: Points, steps: Points) -> Points:
    """Move the nodes until their distances are nearly `steps`: stress majorization."""
    weights = np.where(steps, steps, np.inf) ** -2
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)  # the 1 keeps them centred
    for _ in range(200):
        x, y = places.T
        pulls = weights * steps / (np.hypot(x[:, None] - x, y[:, None] - y) + 1e-9)
        places = inverse @ (np.diag(pulls.sum(axis=1)) - pulls) @ places
    return np.asarray(places / abs(places).max())


def spread(places: Points, edges: Edges, half: Points) -> Points:
    """Nudge nodes off arrows for a while, and off each other until no two touch."""
    needed = half[:, None] + half + GAP
    ends = np.array(edges)
    arrows = np.bincount(ends.ravel())  # a node with many arrows gives way less to each
    for turn in count():
        between = escape((places[:, None] - places) / needed) * needed
        if turn > TURNS and abs(between).max() < GAP / 3:
            break
        push = between.sum(axis=1)
        if turn < TURNS:
            off = off_arrows(places, edges, half)
            push += off.sum(axis=0)
            np.subtract.at(push, ends, off.sum(axis=1)[:, None] / arrows[ends, None])
        places = 1.001 * places + 0.4 * push
    return places


def off_arrows(places: Points, edges: Edges, half: Points) -> Points:
    """For each arrow and node, the move that takes the node off the arrow."""
    start, end = places[np.transpose(edges)][:, :, None]
    node, arrow = (places - start) / (half + 0.1), (end - start) / (half + 0.1)
    along = np.clip(np.vecdot(node, arrow) / np.vecdot(arrow, arrow), 0, 1)
    return escape(node - along[..., None] * arrow) * (half + 0.1)


def escape(offsets: Points) -> Points:
    """The move that takes each offset out of the square from -1 to 1. A zero offset stays."""
    reach = abs(offsets).max(axis=-1, keepdims=True)
    return np.where(reach > 1e-9, offsets * np.maximum(1 / (reach + 1e-12) - 1, 0), 0)
