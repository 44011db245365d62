"""A form that takes a person's own file to baskets, with no code."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as w

from teachkit.data.baskets import Baskets
from teachkit.data.bins import Equal, equal_count, equal_width
from teachkit.data.reading import BasketFile, likeliest
from teachkit.data.reading.formats import filled_sheets
from teachkit.data.reading.grid import Options
from teachkit.data.reading.messages import call_text, size
from teachkit.display.blocks import Block, Callout, Note, Table
from teachkit.display.html import to_html
from teachkit.display.palette import BAD, GOOD, LIT
from teachkit.display.words import plural
from teachkit.errors import InputError
from teachkit.files import Where, as_path, shipped, utf8, write
from teachkit.widgets.code_box import code_box
from teachkit.widgets.memory import Memory
from teachkit.widgets.panel import Panel, row, set_visible, style_sheet
from teachkit.widgets.reading_menus import ReadingMenus, in_words

SAMPLE = "groceries.csv (sample)"
SMALL = 2 * 10**6  # bytes
ROWS, COLUMNS, LETTERS = 5, 40, 24  # how much is shown of the file, and of one cell
CSS = """
.teachkit-halves .widget-html-content { font-size: 0.82em }
.teachkit-rows td { white-space: nowrap }
.teachkit-answers .widget-radio-box label { height: auto; line-height: 1.4; margin: 2px 0;
  display: flex; flex-direction: row-reverse; justify-content: left }
.teachkit-answers .widget-radio-box input { flex: none; height: 1.4em }
"""


class UnreadError(InputError):
    """The form has no baskets yet. A notebook shows the message, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Upload(Panel):
    """`baskets` is the chosen file as the form reads it, and `code` the Python that does the same.

    The file is the one that this cell had last time, or else the latest upload, or the sample.
    """

    memory: Memory
    file: BasketFile
    options: Options
    offered: list[Options]  # the options that led to a question, and then its answers
    labels: list[str]  # and each in words

    def __init__(self, folder: Path) -> None:
        self.folder, self.memory = folder, Memory("upload", str(folder))
        self.button = w.FileUpload(description="Upload", button_style="primary")
        self.menu = w.Dropdown(description="File", layout={"width": "30em"})
        self.menu.style.description_width = "3em"
        self.again = w.Button(description="Start again", tooltip="Forget the choices for this file")
        self.answers = w.RadioButtons(layout={"width": "auto"}).add_class("teachkit-answers")
        self.menus = ReadingMenus(self.read)
        self.status, self.first_rows, self.call = w.HTML(), w.HTML(), w.HTML()
        self.name = self.memory.get("file", next(iter(self.files())))
        self.outcome: Baskets | InputError = InputError("The file is still being read.")
        self.button.observe(self.receive, "value")
        self.menu.observe(self.change_file, "value")
        self.answers.observe(self.answer, "value")
        self.again.on_click(lambda _: self.start({}))
        super().__init__([], [])
        self.first_rows.add_class("teachkit-rows")
        left = w.VBox([self.first_rows, self.call])
        for half in left, self.screen:
            half.layout = w.Layout(flex="1 1 28em", min_width="0")
        self.first_rows.layout.overflow = "auto"
        both = w.Box([left, self.screen], layout={"flex_flow": "row wrap", "grid_gap": "0 1em"})
        both.add_class("teachkit-halves")
        top = row(self.button, self.menu, self.again)
        self.children = [
            top,
            self.status,
            self.answers,
            self.menus,
            both,
            style_sheet(CSS),
        ]
        self.turn_to(self.name)

    @property
    def path(self) -> Path:
        return self.files().get(self.name, self.folder / self.name)

    @property
    def baskets(self) -> Baskets:
        if isinstance(self.outcome, InputError):
            raise UnreadError(
                f"There are no baskets from {self.name} yet.\n{cause_of(self.outcome)}\n"
                "Choose in the form how to read it. Then run this cell again."
            )
        return self.outcome

    @property
    def code(self) -> str:
        return f"baskets = {call_text(self.path, self.options)}"

    def files(self) -> dict[str, Path]:
        """The uploads by name, latest first, and then the sample."""
        kept = [path for path in self.folder.glob("[!.]*") if path.is_file()]
        kept.sort(key=lambda path: -path.stat().st_mtime_ns)
        return {path.name: path for path in kept} | {SAMPLE: shipped("datasets") / "groceries.csv"}

    def receive(self, change: object) -> None:
        for file in self.button.value:
            try:
                self.turn_to(keep(self.folder, file["name"], bytes(file["content"])).name)
            except (InputError, OSError) as error:
                self.say(Callout(f"Cannot save the upload. {error} Still using {self.name}.", BAD))
        self.button.value = ()  # so that the same name can be uploaded again

    def change_file(self, change: Any) -> None:
        if change.new not in (None, self.name) and not self.adjusting:
            self.turn_to(change.new)

    def answer(self, change: Any) -> None:
        if change.new is not None and not self.adjusting:
            self.read(self.offered[change.new])

    def turn_to(self, name: str) -> None:
        """Turn to a file. One that has gone stays chosen, so that no other takes its place."""
        self.name, self.adjusting = name, True
        self.memory.set("file", name)
        self.menu.options = list(dict.fromkeys([*self.files(), name]))
        self.menu.value, self.adjusting = name, False
        self.start(from_json(self.memory.get(f"options/{name}", {})))

    def start(self, options: Options) -> None:
        self.offered, self.labels, self.unopened = [], [], ""
        try:
            self.file = BasketFile(self.path.read_bytes(), self.path.name)
        except OSError as error:
            self.file = BasketFile(b"", self.name)
            self.unopened = f"Cannot open {self.path}: {error.strerror}. Upload it again."
        self.read(options)

    def read(self, options: Options) -> None:
        """Read the file with these options, and show what came of it."""
        self.say(Callout(f"Reading {self.name} …", LIT))
        self.options, self.outcome = options, InputError("The reading was interrupted.")
        if options not in self.offered:
            self.offered, self.labels = [], []
        try:
            if self.unopened:
                raise InputError(self.unopened)
            self.outcome = self.file.read(options)
            found = self.outcome.read_with
            self.options = {name: found[name] for name in found if name != "sep"} | options
        except InputError as error:
            self.outcome = error
            if readings := getattr(error, "readings", []):
                self.offered = [options, *readings]
                self.labels = ["Not chosen yet", *map(self.label_of, readings)]
        except Exception as error:  # or the form would never open again, to choose another file
            self.outcome = InputError(f"The reader failed on this file: {error!r}")
        self.memory.set(f"options/{self.name}", to_json(self.options))
        self.show_choices(options)
        self.repaint()

    def label_of(self, options: Options) -> str:
        """A reading in words, with what it gives unless that would take long to find."""
        if self.path.stat().st_size <= SMALL:
            with suppress(InputError):
                return f"{size(self.file.read(options))}. {in_words(options)}"
        return in_words(options)

    def show_choices(self, asked: Options) -> None:
        rows: list[list[str]] = []
        columns: list[str | int] = []
        sheets: list[str] = []
        with suppress(Exception):  # the outcome says what is wrong
            sheets = list(filled_sheets(self.file.data))
            rows = likeliest(self.file.whole, self.options).first_rows(ROWS + 1)
            body = likeliest(self.file.body, self.options)
            columns = list(map(body.name, range(body.width)))
        self.menus.show(self.options, columns, sheets)
        self.first_rows.value = to_html([grid(rows)] if rows else [], live=True)
        self.adjusting = True
        self.answers.options = [(label, n) for n, label in enumerate(self.labels)]
        chosen = self.offered.index(asked) if asked in self.offered else None
        self.answers.index, self.adjusting = chosen, False
        set_visible(self.answers, bool(self.offered))
        self.call.value = code_box(self.code) if isinstance(self.outcome, Baskets) else ""
        self.say(self.verdict())

    def verdict(self) -> Callout:
        if isinstance(self.outcome, Baskets):
            return Callout(f"Using {self.name}. Check the baskets, then run the cells below.", GOOD)
        if getattr(self.outcome, "readings", None):
            return Callout(f"How should {self.name} be read? {cause_of(self.outcome)}", LIT)
        return Callout(cause_of(self.outcome), BAD)

    def say(self, callout: Callout) -> None:
        self.status.value = to_html([callout], live=True)

    def scene(self) -> list[Block]:
        if isinstance(self.outcome, InputError):
            return [Note(f"No baskets from {self.name} yet. They appear here when you choose.")]
        baskets = self.outcome
        table = baskets.table(ROWS, f"{baskets.source}: {size(baskets)}")
        cells = [[tid, clipped(str(items), 4 * LETTERS)] for tid, items in table.rows]
        return [replace(table, rows=cells), *map(Note, baskets.notes)]


def cause_of(error: InputError) -> str:
    """Why a file was not read. A question's cause stands without its lines of Python."""
    return str(getattr(error, "cause", error))


def grid(rows: list[list[str]]) -> Table:
    """The top left corner of a file, with its columns numbered as the options number them."""
    width = max(map(len, rows))
    shown = min(width, COLUMNS)
    cells = [[clipped(cell) for cell in (each + [""] * shown)[:shown]] for each in rows]
    title = f"The first rows of the file, which has {plural(width, 'column')}"
    return Table(list(map(str, range(shown))), cells, "l" * shown, title)


def clipped(text: str, most: int = LETTERS) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def to_json(options: Options) -> Options:
    """Bins become pairs, since JSON has no functions, and no numbers as keys."""
    if "bins" not in options:
        return options
    pairs = [
        [column, {bins.name: bins.bins} if isinstance(bins, Equal) else list(bins)]
        for column, bins in options["bins"].items()
    ]
    return options | {"bins": pairs}


def from_json(options: Options) -> Options:
    if "bins" not in options:
        return options
    bins = {}
    for column, kept in options["bins"]:
        match kept:
            case {"equal_count": number}:
                kept = equal_count(number)
            case {"equal_width": number}:
                kept = equal_width(number)
        bins[column] = kept
    return options | {"bins": bins}


def keep(folder: Path, name: str, content: bytes) -> Path:
    """Save an upload under a name that no other file has. Git is told to leave a new folder out."""
    if not folder.exists():
        write({folder / ".gitignore": utf8("*\n")}, overwrite=False, make_folders=True)
    name = Path(name).name.lstrip(".") or "upload"
    names = (folder / (f"{n}-{name}" if n > 1 else name) for n in count(1))
    path = next(x for x in names if not x.exists() or (x.is_file() and x.read_bytes() == content))
    if not path.exists():
        write({path: [content]}, overwrite=False)
    path.touch()
    return path


def upload(folder: Where = "uploads") -> Upload:
    """A form that copies a file into `folder`, and shows how it is read. See its `.baskets`."""
    return Upload(as_path(folder))
