"""A box to type baskets into, beside what was read from it."""

from collections.abc import Callable
from itertools import islice

import ipywidgets as w

from teachkit.data.baskets import Baskets
from teachkit.data.typed_baskets import from_typed, read_lines
from teachkit.data.typed_slips import slips
from teachkit.display.blocks import Block, Callout, Heading, Key, Note
from teachkit.display.html import data_url, to_html
from teachkit.display.palette import BAD, LIT
from teachkit.display.words import plural
from teachkit.errors import InputError
from teachkit.widgets.panel import button, row, style_sheet

MOST_LINES, MOST_LETTERS = 300, 30_000
LINE = 22  # pixels
REMARKS, ITEMS = 8, 100  # the most that are listed


def line_numbers() -> str:
    """CSS for numbers that scroll with the text: they are its background."""
    numbers = "".join(f'<text x="34" y="{n * LINE}">{n}</text>' for n in range(1, MOST_LINES + 1))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="{(MOST_LINES + 1) * LINE}" '
        f'font-family="sans-serif" font-size="14" fill="#888" text-anchor="end">{numbers}</svg>'
    )
    return f""".teachkit-lines.widget-textarea textarea {{
        background-image: url({data_url("image/svg+xml", svg.encode())});
        background-repeat: no-repeat; background-attachment: local;
        padding: 6px 6px 6px 46px; font-size: 16px; line-height: {LINE}px; white-space: pre }}"""


class BasketBox(w.VBox):  # type: ignore[misc]
    """Each key updates the reading. Its owner acts on the text only when told to `use` it."""

    def __init__(self, text: str, use: Callable[[], None]) -> None:
        self.text = w.Textarea(text, placeholder="milk, bread\nmilk, eggs, green tea", rows=8)
        self.text.add_class("teachkit-lines").layout = {"flex": "3 1 34em", "width": "auto"}
        self.reading = w.HTML(layout={"flex": "2 1 24em", "margin": "0 0 0 1em"})
        self.use = button("Use these baskets", use, button_style="primary")
        how = w.HTML("Type one basket a line, with commas between its items. Then click:")
        sides = row(self.text, self.reading)
        sides.layout.align_items = "flex-start"
        super().__init__([style_sheet(line_numbers()), row(how, self.use), sides])
        self.text.observe(self.read, "value")
        self.read()

    def read(self, change: object = None) -> None:
        text = self.text.value
        self.text.rows = min(max(text.count("\n") + 2, 8), 20)
        try:
            blocks = [*as_read(typed(text)), *remarks(text)]
            self.use.disabled = False
        except InputError as error:
            blocks = [Callout(str(error), BAD if text.strip() else LIT)]
            self.use.disabled = True
        self.reading.value = to_html(blocks, live=True)


def typed(text: str) -> Baskets:
    """The baskets in the box."""
    check_size(text)
    return from_typed(text)


def check_size(text: str) -> None:
    if len(text) > MOST_LETTERS or len(text.splitlines()) > MOST_LINES:
        raise InputError(
            f"The box takes up to {MOST_LINES} lines and {MOST_LETTERS:,} characters. "
            "For more, save them as a file and use tk.read_baskets."
        )


def remarks(text: str) -> list[Block]:
    """The first few likely slips."""
    check_size(text)
    found = list(islice(slips(read_lines(text)), REMARKS + 1))
    blocks: list[Block] = [Callout(remark, LIT) for remark in found[:REMARKS]]
    if len(found) > REMARKS:
        blocks.append(Note("There are more remarks. They appear as you correct these."))
    return blocks


def as_read(baskets: Baskets) -> list[Block]:
    """Each item with its count."""
    counts = [(str(item), f"×{count}") for item, count in zip(baskets.items, baskets.item_counts)]
    title = f"Read as {plural(len(baskets), 'basket')} and {plural(len(baskets.items), 'item')}"
    blocks: list[Block] = [Heading(title), Key(counts[:ITEMS])]
    if len(counts) > ITEMS:
        blocks.append(Note(f"… and {len(counts) - ITEMS:,} more"))
    return blocks
