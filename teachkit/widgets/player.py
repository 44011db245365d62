"""Step through any trace."""

import ipywidgets as w

from teachkit.display.blocks import Block
from teachkit.display.steps import Trace
from teachkit.errors import InputError
from teachkit.widgets.panel import Panel, button, row, style_sheet

PAUSE = 2500  # milliseconds a step, when playing
STYLE = """
.teachkit-player .widget-play button { width: auto }
.teachkit-player .widget-play button:has(.fa-play)::after { content: " Play" }
.teachkit-player .widget-play button:has(.fa-pause)::after { content: " Pause" }
.teachkit-player .widget-play button:has(.fa-stop)::after { content: " Stop" }
.teachkit-player .widget-html-content { min-width: 0 }
.teachkit-player .teachkit-columns { display: flex; flex-wrap: wrap }
.teachkit-player .teachkit-columns > :has(svg) {
    flex: 1 1 30em; min-width: 0; max-width: max-content !important }
.teachkit-player .teachkit table { line-height: 1.25 }
.teachkit-player table:has(tr:nth-child(13)) td { padding-block: 0 !important }
"""


class Player(Panel):
    """Back, next, play, a slider over the steps, and a menu of chapters."""

    def __init__(self, trace: Trace, step: int) -> None:
        self.trace, self.steps = trace, trace.steps
        span = {"min": 1, "max": len(self.steps), "value": step}
        self.slider = w.IntSlider(description="Step", **span)
        self.slider.style.description_width = "initial"
        self.slider.layout.margin = "2px 2px 2px 1em"
        self.play = w.Play(interval=PAUSE, show_repeat=False, **span)
        self.back = button("◀ Back", lambda: self.move(-1))
        self.next = button("Next ▶", lambda: self.move(+1), button_style="primary")
        titles = list(dict.fromkeys(each.chapter for each in self.steps))
        self.chapter = w.Dropdown(options=titles, value=self.title, layout={"width": "auto"})
        self.chapter.observe(self.open_chapter, "value")
        controls = row(self.back, self.next, self.play, self.slider, self.chapter)
        super().__init__([style_sheet(STYLE), controls], [self.slider])
        self.add_class("teachkit-player")
        w.link((self.slider, "value"), (self.play, "value"))  # last, so that the scene goes first

    @property
    def title(self) -> str:
        """The chapter that the current step is in."""
        return self.steps[int(self.slider.value) - 1].chapter

    def move(self, steps: int) -> None:
        self.slider.value += steps

    def open_chapter(self, change: object) -> None:
        if self.chapter.value != self.title:
            self.slider.value = self.trace.places(self.chapter.value)[0] + 1

    def repaint(self, change: object = None) -> None:
        super().repaint()
        self.chapter.value = self.title

    def scene(self) -> list[Block]:
        return self.steps[int(self.slider.value) - 1].blocks()


def player(trace: Trace, step: int | str = 1) -> Player:
    """Play a trace, one sentence a step. `step` is where to start: a number or a chapter."""
    if not isinstance(trace, Trace):
        raise InputError(
            f"The player takes a trace, not a {type(trace).__name__}. "
            "Write tk.player(tk.apriori(baskets, min_count=2))."
        )
    return Player(trace, trace.places(step)[0] + 1)
