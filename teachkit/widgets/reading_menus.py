"""The options of `read_baskets` as menus, and in plain words."""

from collections.abc import Callable, Iterable, Sequence
from math import isfinite
from typing import Any, TypeAlias

import ipywidgets as w

from teachkit.data.bins import equal_count, equal_width, typed_cuts, written
from teachkit.data.reading.grid import Options, as_list
from teachkit.display.words import listing
from teachkit.errors import InputError
from teachkit.widgets.panel import row, set_visible

Column: TypeAlias = str | int  # its heading, or its place if it has none

OF_THE_FILE = ("sheet", "header", "skip", "sep", "encoding")  # these decide what the columns are
COLUMN_LISTS = {"tid": "(none)", "item": "(all the others)", "leave_out": "(none)"}
LAYOUTS = {
    "rows": "A row is a basket, and its cells are items",
    "long": "A row is one item of a basket",
    "onehot": "A column is an item, and its cells say yes or no",
    "counts": "A column is an item, and its cells are quantities",
    "table": "A row is a case, and its items are column=value",
}
SWITCHES = {
    "fill_down": "An empty basket name repeats the one above",
    "consecutive": "A name that comes again later starts a new basket",
}
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars |", " ": "spaces"}
LIST_SEPARATORS = SEPARATORS | {"/": "slashes", "+": "plus signs", "、": "、", "": "each letter"}
ENCODINGS = ["utf-8", "utf-16", "cp1250", "cp1251", "cp1252", "gb18030", "big5", "cp932", "cp949"]
BINS: dict[Any, str] = {
    **{equal_count(n): f"{n} bins of equal count" for n in (2, 3, 4, 5, 10)},
    **{equal_width(n): f"{n} bins of equal width" for n in (2, 3, 4, 5, 10)},
}
NONE, OWN_EDGES = object(), object()  # entries of menus: a menu whose value is None looks blank


class ReadingMenus(w.VBox):  # type: ignore[misc]
    """Shows some options. When a person moves a menu, `choose` is given the new options."""

    def __init__(self, choose: Callable[[Options], None]) -> None:
        self.choose, self.showing = choose, False
        self.options: Options = {}
        self.controls = {
            "layout": menu("Layout", "35em"),
            "header": menu("First row", "17em"),
            "sheet": menu("Sheet", "15em"),
            "tid": column_list(),
            "item": column_list(),
            "leave_out": column_list(),
            "item_sep": menu("Split cells at", "18em"),
            "skip": w.BoundedIntText(max=10**6, description="Lines to skip"),
            "sep": menu("Separator", "15em"),
            "encoding": menu("Encoding", "15em"),
            "missing": text("Words for no value", "such as: n/a, refused"),
            **{name: checkbox(label) for name, label in SWITCHES.items()},
        }
        self.binned, self.method = menu("Column", "24em"), menu("Cut into", "24em")
        self.edges = text("Cut at", "such as: 30, 50.5")
        self.problem = w.Label()
        self.bins = titled("Bins, for numbers", self.binned, self.method, self.edges)
        self.more = w.ToggleButton(description="More", icon="sliders", layout={"width": "7em"})
        c = self.controls
        c["skip"].style.description_width, c["skip"].layout.width = "initial", "12em"
        rare = ["item_sep", "skip", "sep", "encoding", "missing", *SWITCHES]
        self.rare = row(*(c[name] for name in rare))
        lists = [
            titled("Columns that name a basket (tid)", c["tid"]),
            titled("Columns of items (item)", c["item"]),
            titled("Columns to leave out", c["leave_out"]),
        ]
        columns = w.Box([*lists, self.bins], layout={"flex_flow": "row wrap"})
        first = row(c["layout"], c["header"], c["sheet"], self.more)
        super().__init__([first, self.rare, columns, self.problem])
        for name, control in c.items():
            self.on_choice(control, lambda name=name: self.choose(self.with_changed(name)))
        self.on_choice(self.method, self.change_bins)
        self.on_choice(self.edges, self.change_bins)
        self.on_choice(self.binned, self.show_bins)
        self.on_choice(self.more, self.show_more)

    def on_choice(self, control: w.Widget, act: Callable[..., None]) -> None:
        """Act when a person moves the control, but not when `show` does."""
        control.observe(lambda change: None if self.showing else act(), "value")

    def show(self, options: Options, columns: Sequence[Column], sheets: Sequence[str]) -> None:
        """Set every menu to these options."""
        had_bins = "bins" in self.options
        self.options, self.showing, c = options, True, self.controls
        choices: dict[str, dict[Any, str]] = {
            "layout": {
                None: "choose…",
                **{key: f"{words} ({key})" for key, words in LAYOUTS.items()},
            },
            "header": {None: "automatic", True: "names the columns", False: "is data"},
            "sheet": {None: "automatic", **{sheet: sheet for sheet in sheets}},
            "item_sep": {None: "nothing", **LIST_SEPARATORS},
            "sep": {None: "automatic", **SEPARATORS},
            "encoding": {None: "automatic", **{name: name for name in ENCODINGS}},
        }
        for name, labels in choices.items():
            offer(c[name], labels, options.get(name))
        for name, blank in COLUMN_LISTS.items():
            chosen = as_list(options.get(name))
            known = dict.fromkeys([*columns, *chosen])
            set_options(c[name], [(blank, NONE), *((title(each), each) for each in known)])
            c[name].value = chosen or [NONE]
        for name in SWITCHES:
            c[name].value = options.get(name, False)
        c["skip"].value = options.get("skip", 0)
        c["missing"].value = ", ".join(options.get("missing", []))
        bins = options.get("bins", {})
        no_items = as_list(options.get("tid")) + as_list(options.get("leave_out"))
        names = [each for each in [*columns, *bins] if each not in no_items]
        labels = {each: f"{title(each)}: {bins_words(bins.get(each))}" for each in names}
        stays = self.binned.value in labels and (had_bins or not bins)
        offer(self.binned, labels, self.binned.value if stays else next(iter(bins or labels), None))
        set_visible(c["sheet"], len(sheets) > 1)
        set_visible(self.bins, options.get("layout") == "table")
        self.show_more()
        self.show_bins()

    def show_more(self) -> None:
        set_visible(self.rare, self.more.value)

    def show_bins(self) -> None:
        """The bins of the column that is picked."""
        self.showing = True
        bins = self.options.get("bins", {}).get(self.binned.value)
        own = bins is not None and not callable(bins)
        labels: dict[Any, str] = {None: "no bins", **BINS, OWN_EDGES: "bins with my own edges"}
        offer(self.method, labels, OWN_EDGES if own else bins)
        self.edges.value, self.problem.value = cuts_text(bins) if own else "", ""
        set_visible(self.edges, own)
        set_visible(self.problem, False)
        self.showing = False

    def change_bins(self) -> None:
        bins, chosen = dict(self.options.get("bins", {})), picked(self.method)
        if chosen is OWN_EDGES:
            set_visible(self.edges, True)
            try:
                chosen = ["-inf", *typed_cuts(self.edges.value), "inf"]  # Python has no bare inf
            except InputError as error:
                self.problem.value = str(error)
                set_visible(self.problem, True)
                return
        bins[self.binned.value] = chosen
        bins = {column: each for column, each in bins.items() if each is not None}
        self.choose(self.options | {"bins": bins})

    def with_changed(self, name: str) -> Options:
        """The options after one control has moved, less those that this makes out of date."""
        value, options = picked(self.controls[name]), dict(self.options)
        if name in COLUMN_LISTS:
            value = [column for column in value if column is not NONE]
            options = releasing(options, value)
            value = value[0] if len(value) == 1 and name != "leave_out" else value
        elif name == "missing":
            value = [word.strip() for word in value.split(",") if word.strip()] or None
        elif name == "sheet":
            options = {}
        elif name == "layout" or name in OF_THE_FILE:
            options = {key: options[key] for key in OF_THE_FILE if key in options}
        return {key: each for key, each in (options | {name: value}).items() if each is not None}


def releasing(options: Options, columns: list[Column]) -> Options:
    """The options with these columns free for a new job, since a column has only one."""
    options = dict(options)
    for name in COLUMN_LISTS:
        old = as_list(options.get(name))
        if (kept := [column for column in old if column not in columns]) != old:
            options[name] = kept or None
    if "bins" in options:
        options["bins"] = {c: bins for c, bins in options["bins"].items() if c not in columns}
    return options


def in_words(options: Options) -> str:
    """A reading, for a person who knows no Python."""
    parts = [LAYOUTS[options["layout"]]] if "layout" in options else []
    phrases = {
        "tid": "Baskets are named by {}",
        "item": "Items are in {}",
        "leave_out": "Left out: {}",
        "bins": "Cut into bins: {}",
    }
    for name, phrase in phrases.items():
        if columns := [*options.get(name, {})] if name == "bins" else as_list(options.get(name)):
            parts.append(phrase.format(listing([f"“{title(each)}”" for each in columns], 4)))
    if "item_sep" in options:
        mark = options["item_sep"]
        parts.append(f"Cells are split at {LIST_SEPARATORS.get(mark, mark)}")
    parts += [label for name, label in SWITCHES.items() if options.get(name)]
    if "header" in options:
        parts.append("The first row is headings" if options["header"] else "The first row is data")
    if options.get("missing"):
        parts.append(f"No value: {listing(options['missing'], 4)}")
    if "sep" in options:
        parts.append(f"Separator: {SEPARATORS.get(options['sep'], options['sep'])}")
    labels = {"sheet": "Sheet", "skip": "Lines skipped", "encoding": "Encoding"}
    parts += [f"{label}: {options[name]}" for name, label in labels.items() if name in options]
    return ". ".join(parts) + "."


def title(column: Column) -> str:
    if isinstance(column, str):
        return column
    return "the last cell" if column == -1 else f"column {column}"


def bins_words(bins: Any) -> str:
    if bins is None:
        return "as it is"
    return BINS.get(bins, repr(bins)) if callable(bins) else f"cut at {cuts_text(bins)}"


def cuts_text(edges: Iterable[float | str]) -> str:
    return ", ".join(written(edge) for edge in map(float, edges) if isfinite(edge))


def offer(control: w.Dropdown, labels: dict[Any, str], value: Any) -> None:
    """Fill a menu and choose a value, which is added if it is not among the usual ones."""
    labels = labels if value in labels else labels | {value: str(value)}
    set_options(
        control, [(label, NONE if each is None else each) for each, label in labels.items()]
    )
    control.index = list(labels).index(value)


def picked(control: w.Widget) -> Any:
    return None if control.value is NONE else control.value


def set_options(control: w.Widget, options: list[tuple[str, Any]]) -> None:
    if list(control.options) != options:  # or a list would lose its scroll position
        control.options = options


def menu(label: str, width: str) -> w.Dropdown:
    layout = {"width": width, "max_width": "95%", "margin": "2px 1em 2px 2px"}
    return w.Dropdown(description=label, layout=layout, style={"description_width": "initial"})


def text(label: str, example: str) -> w.Text:
    """A box that takes effect on Enter, since each change reads the file again."""
    control = w.Text(description=label, placeholder=example, continuous_update=False)
    control.style.description_width, control.layout.width = "initial", "24em"
    return control


def checkbox(label: str) -> w.Checkbox:
    return w.Checkbox(description=label, indent=False, layout={"width": "28em"})


def column_list() -> w.SelectMultiple:
    advice = "Hold Ctrl, or ⌘ on a Mac, to choose several."
    return w.SelectMultiple(rows=5, tooltip=advice, layout={"width": "17em"})


def titled(label: str, *controls: w.Widget) -> w.VBox:
    return w.VBox([w.Label(label), *controls], layout={"margin": "0 0.8em 0 0"})
