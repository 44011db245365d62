"""The figure that the books draw: the data, scan, C₁, L₁, join, prune, scan, C₂, L₂, and so on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from teachkit.display.blocks import Arrow, Block, Flow, Note, Table, fitted
from teachkit.display.palette import BAD, CUT, GOOD
from teachkit.display.short_labels import Labels
from teachkit.display.text import span
from teachkit.display.words import plural, sub
from teachkit.traces.levelwise.shown_level import ShownLevel

Level = ShownLevel[Any]
LINE = 120  # characters across a projected page
MOST_ROWS = 260  # no level of 10 items has more. A longer table shows its size and its head


def flow(levels: Sequence[Level], labels: Labels | None) -> list[Block]:
    """A line of tables for each level. From the first that is too wide, items get short labels."""
    blocks: list[Block] = []
    shortened = False
    for level in levels:
        parts = level_parts(level)
        fitting = 1 if level.k == 1 else len(parts)  # C₁ and L₁ always keep the full names
        if labels and not shortened and span(parts[:fitting]) > LINE:
            blocks += labels.key()
            shortened = True
        if shortened:
            parts[:fitting] = level_parts(replace(level, labels=labels))[:fitting]
        blocks.append(Flow(parts))
    return [*blocks, *legend(levels)]


def legend(levels: Sequence[Level]) -> list[Block]:
    marks = []
    if any(level.dropped for level in levels):
        marks.append(f"{BAD.mark} dropped: its count is below {levels[0].min_count:,}.")
    marks += dict.fromkeys(level.culprit_legend for level in levels if level.pruned)
    return [Note(" ".join(marks))] if marks else []


def level_parts(level: Level) -> list[Table | Arrow | str]:
    """One level, from left to right. It ends early where nothing is left."""
    join = f"join {sub('L', level.k - 1)}"
    parts: list[Table | Arrow | str]
    if level.k == 1:
        parts = [fitted(level.data_table()), Arrow(["scan"])]
    elif not level.parents:
        return [Arrow([join]), f"The join makes nothing, so {sub('L', level.k)} is empty."]
    elif not level.candidates:
        empty = f"{sub('C', level.k)} and {sub('L', level.k)} are empty."
        return [Arrow([join]), joined(level), Arrow(["prune"]), empty]
    elif level.pruned:
        parts = [Arrow([join]), joined(level), Arrow(["prune,", "scan"])]
    elif len(level.parents) <= 6:
        parts = [Arrow([join]), joined(level), Arrow(["prune none,", "scan"])]
    else:  # the joined table would only repeat a long C_k
        parts = [Arrow([f"{join},", "prune none,", "scan"])]
    keep = Arrow(["keep if", f"count ≥ {level.min_count:,}"])
    return [*parts, candidates(level), keep, frequent(level)]


def joined(level: Level) -> Table:
    rows, struck = [], {}
    for row, each in enumerate(islice(level.parents, MOST_ROWS)):
        rows.append([level.name(each)])
        if each in level.pruned:
            rows[-1].append(f"{CUT.mark} {level.culprit(each)}")
            struck[row] = CUT
        elif level.pruned:
            rows[-1].append("")
    header = [level.noun, level.culprit_header] if level.pruned else [level.noun]
    size = len(level.parents)
    table = Table(header, rows, "l" * len(header), f"{size:,} joined", out_of=size, struck=struck)
    return fitted(table)


def candidates(level: Level) -> Table:
    rows, struck = [], {}
    for row, (each, count) in enumerate(islice(level.candidates.items(), MOST_ROWS)):
        if each in level.frequent:
            rows.append([level.name(each), f"{count:,}"])
        else:
            rows.append([level.name(each), f"{BAD.mark} {count:,}"])
            struck[row] = BAD
    size = len(level.candidates)
    title = f"{sub('C', level.k)}: {plural(size, 'candidate')}"
    return fitted(Table([level.noun, level.unit], rows, "lr", title, out_of=size, struck=struck))


def frequent(level: Level) -> Table | str:
    table = level.frequent_table(MOST_ROWS)
    return fitted(replace(table, tone=GOOD)) if isinstance(table, Table) else table
