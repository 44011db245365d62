"""A part of a widget that scrolls, so that the controls above it stay on the screen."""

from dataclasses import replace
from typing import Any, TypeAlias

import ipywidgets as w

from teachkit.display.blocks import Block, Table
from teachkit.display.html import to_html
from teachkit.patterns.selection import Selection
from teachkit.widgets.panel import button, row, set_visible

Content: TypeAlias = list[Block] | Selection[Any, Any]

FIRST, PAGE = 25, 100  # rows: a screenful follows the sliders, and later pages are longer
STYLE = """
.teachkit-pane { max-height: max(16em, 100vh - 280px); overflow: auto !important; contain: content }
.teachkit-pane .widget-html-content { min-width: 0 }
.teachkit-pane :is(td, th) { padding-inline: 0.27em !important }
.teachkit-pane table { line-height: 1.25 }
.teachkit-pane thead { position: sticky; top: 0; background: var(--jp-layout-color0, Canvas) }
.teachkit-pane::-webkit-scrollbar { width: 10px; height: 10px }
.teachkit-pane::-webkit-scrollbar-thumb { background: #8888; border-radius: 5px }
"""


class Pane(w.VBox):  # type: ignore[misc]
    """Shows some blocks, or every row of a result, a page at a time.

    It shrinks to the `least` width before it moves below its neighbour.
    """

    def __init__(self, least: str) -> None:
        self.content: Content = []
        self.title, self.start, self.stop = "", 0, 0
        self.screen = w.HTML().add_class("teachkit-pane")
        self.back = button("◀ Earlier", lambda: self.turn_to(self.start - PAGE))
        self.next = button("Later ▶", lambda: self.turn_to(self.stop))
        self.place = w.Label()
        self.pager = row(self.back, self.next, self.place)
        layout = {"flex": f"8 1 {least}", "max_width": "max-content", "margin": "0 0.7em 0 0"}
        super().__init__([self.screen, self.pager], layout=layout)

    def show(self, content: Content, title: str = "") -> None:
        """The `title` heads each page of a result."""
        self.content, self.title = content, title
        set_visible(self, not isinstance(content, list) or bool(content))
        self.turn_to(0)

    def turn_to(self, start: int) -> None:
        total = 0 if isinstance(self.content, list) else len(self.content)
        self.start = start if 0 <= start < total else 0
        self.stop = min(self.start + PAGE if self.start else FIRST, total)
        self.screen.value = to_html(self.blocks(), live=True)
        set_visible(self.pager, total > FIRST)
        if total > FIRST:
            self.place.value = f"Rows {self.start + 1:,} to {self.stop:,}"
        self.back.disabled, self.next.disabled = self.start == 0, self.stop == total

    def blocks(self) -> list[Block]:
        """The page's rows, under the title of the whole result."""
        if isinstance(self.content, list):
            return self.content
        page, *notes = self.content[self.start : self.stop].blocks(None)
        if isinstance(page, Table):
            page = replace(page, title=self.title)
        return [page, *notes]

    def still(self, rows: int) -> list[Block]:
        """A still has no pages, so it says how many rows it leaves out."""
        return self.content if isinstance(self.content, list) else self.content.blocks(rows)
