"""Controls above a screen: the frame that every widget is built on."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w
from IPython.display import display

from teachkit.display.blocks import Block, Callout, Note
from teachkit.display.html import to_html
from teachkit.display.page import Page
from teachkit.display.palette import BAD
from teachkit.display.running_cell import running_cell
from teachkit.display.words import percent
from teachkit.errors import InputError
from teachkit.widgets.memory import Memory

STILL = Note("This is a still. Run the cell to get the controls.")
UNSAVED = Note("This folder cannot be written to, so your work lasts only until the kernel stops.")

# In a trusted notebook JupyterLab prefers a widget to its still, even when the widget's kernel is
# gone. So a spare still follows, hidden. It takes the place of a widget that has drawn nothing.
OUTPUT = ".jp-OutputArea-child"
DRAWN = ":has(.jp-OutputArea-output > *)"
SPARE = f"""<style>
{OUTPUT}{DRAWN} + {OUTPUT}:has(.teachkit-spare) {{ display: none }}
{OUTPUT}:not({DRAWN}):has(+ {OUTPUT} .teachkit-spare) {{ display: none }}
{OUTPUT}:not({DRAWN}) + {OUTPUT} .teachkit-spare {{ display: block !important }}
</style>"""


class Panel(w.VBox):  # type: ignore[misc]
    """Subclasses say what the `scene` is. It is repainted whenever a `watched` control moves."""

    memory: Memory | None = None

    def __init__(self, controls: Iterable[w.Widget], watched: Iterable[w.Widget]) -> None:
        self.screen = w.HTML(layout={"margin": "0"})
        super().__init__([*controls, self.screen])
        for control in watched:
            control.observe(self.repaint, "value")
        self.repaint()

    def scene(self) -> list[Block]:
        """What the controls, as they stand, should show."""
        raise NotImplementedError

    def repaint(self, change: object = None) -> None:
        """Show the scene. An error would vanish into Jupyter's log, so it is shown in place."""
        try:
            self.shown = self.scene()
        except (InputError, ImportError) as error:  # a browser downloads what a picture needs
            self.shown = [Callout(str(error), BAD)]
        warning = [UNSAVED] if self.memory and self.memory.unsaved else []
        self.screen.value = to_html([*self.shown, *warning], live=True)

    def still(self) -> Page:
        """What a reader with no kernel sees."""
        return Page([STILL, *self.shown])

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = self.still()
        view = super()._repr_mimebundle_(**options)
        return {**view, "text/plain": repr(still), "text/html": still.to_html()}

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        display(bundle, raw=True)
        if running_cell():
            spare = f'<div class="teachkit-spare" style="display:none">{bundle["text/html"]}</div>'
            display({"text/html": SPARE + spare}, raw=True, metadata={"spare_still": True})


def style_sheet(rules: str) -> w.HTML:
    """CSS for what the controls' own settings cannot do. It takes no room."""
    return w.HTML(f"<style>{rules}</style>", layout={"display": "none"})


def row(*controls: w.Widget) -> w.Box:
    """Controls side by side, wrapping on a narrow page."""
    return w.Box(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def button(label: str, action: Callable[[], object], **look: str) -> w.Button:
    """A button as wide as its label."""
    control = w.Button(description=label, layout={"width": "auto", "min_width": "5em"}, **look)
    control.on_click(lambda _: action())
    return control


def set_visible(control: w.Widget, visible: bool) -> None:
    """Show or hide a control. Under Pyodide, a `display` of None would never reach the page."""
    control.layout.display = "flex" if visible else "none"


def slider(label: str, options: Iterable[tuple[str, Any]], value: Any) -> w.SelectionSlider:
    """A slider over labelled values, so that each stop is exact."""
    control = w.SelectionSlider(description=label, options=list(options), value=value)
    control.style.description_width, control.layout.width = "initial", "27em"
    return control


def confidence_slider(start: float) -> w.SelectionSlider:
    """The minimum confidence in steps of 5%, with a stop at `start` too."""
    shares = sorted({start, *(step / 20 for step in range(21))})
    return slider("Min confidence", zip(map(percent, shares), shares), start)


def toggles(options: Iterable[Any], value: Any, width: str = "9em") -> w.ToggleButtons:
    """The chosen button has a tick. Its shade alone is hard to see, above all on a dark theme."""
    control = w.ToggleButtons(options=list(options), value=value, style={"button_width": width})
    control.layout.margin = "2px 1.5em 2px 2px"

    def tick(change: object = None) -> None:
        control.icons = ["check" if n == control.index else "" for n in range(len(control.options))]

    control.observe(tick, "index")
    tick()
    return control
