"""Blocks as plain text, for a terminal."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from wcwidth import wcswidth

from teachkit.display.blocks import Arrow, Block, Flat, Flow, Heading, Table, flatten, words_of

THIN_SPACE = "\u2009"
LINE = 100  # a flow that is wider goes on below
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def to_text(blocks: Iterable[Block]) -> str:
    """The blocks, with an empty line between them."""
    return "\n\n".join(map(block_text, flatten(blocks)))


def visible(text: str) -> str:
    """Text with its control characters spelt out, so that they cannot disturb the page."""
    if text.isprintable():
        return text
    return CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def width(text: str) -> int:
    """How many columns the text fills. A Chinese or Korean character fills two."""
    return int(wcswidth(visible(text)))


def block_text(block: Flat) -> str:
    if isinstance(block, Table):
        return table_text(block)
    if isinstance(block, Flow):
        return flow_text(block)
    line = visible(words_of(block))
    return f"{line}\n{'=' * width(line)}" if isinstance(block, Heading) else line


def table_text(table: Table) -> str:
    lines = [visible(table.title), *table_lines(table), f"  {table.footnote}".rstrip()]
    return "\n".join(filter(None, lines))


def table_lines(table: Table) -> list[str]:
    rows = [[visible(words_of(cell)) for cell in row] for row in [table.header, *table.rows]]
    widths = [max(map(width, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * size for size in widths])
    return ["  " + "  ".join(map(pad, row, widths, table.align)).rstrip() for row in rows]


def flow_stacks(flow: Flow) -> list[list[str]]:
    """The lines of each piece of a flow. An arrow is joined to the piece that it points at."""
    stacks, arrow = [], []
    for part in flow.parts:
        if isinstance(part, Arrow):
            shaft = "-" * max(map(width, part.lines)) + "->"
            arrow = [*(f"  {line}" for line in part.lines), f"  {shaft}"]
            continue
        if isinstance(part, str):
            first, rest = ["", f"  {visible(part)}"], []
        else:
            first, *rest = (["", *table_lines(piece)] for piece in part.pieces())
            first[0] = f"  {visible(part.title)}"
            if part.footnote:
                first.append(f"  {part.footnote}")
        stacks += [beside(arrow, first), *rest]
    return stacks


def span(parts: Sequence[Table | Arrow | str]) -> int:
    """How many columns these would fill side by side."""
    return sum(max(map(width, stack)) for stack in flow_stacks(Flow(parts)))


def flow_text(flow: Flow) -> str:
    bands: list[list[str]] = []
    for stack in flow_stacks(flow):
        if bands and max(map(width, wider := beside(bands[-1], stack))) <= LINE:
            bands[-1] = wider
        else:
            bands.append(stack)
    return "\n\n".join("\n".join(line.rstrip() for line in band) for band in bands)


def beside(left: list[str], right: list[str]) -> list[str]:
    size = max(map(width, left), default=0)
    return [pad(a, size, "l") + b for a, b in zip_longest(left, right, fillvalue="")]


def pad(text: str, size: int, align: str) -> str:
    space = " " * (size - width(text))
    return space + text if align == "r" else text + space
