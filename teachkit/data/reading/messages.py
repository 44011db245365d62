"""What the reader tells the user: how a file was read, or how it could be."""

import re
from collections import defaultdict
from typing import Any
from unicodedata import normalize

import numpy as np

from teachkit.data.baskets import Baskets
from teachkit.data.bins import Equal
from teachkit.data.columns import NOTHING
from teachkit.data.items import name
from teachkit.data.reading.grid import Grid, Options, Row, as_list
from teachkit.data.reading.layouts import LAYOUTS, Reading
from teachkit.display.blocks import Table
from teachkit.display.text import to_text, visible
from teachkit.display.words import is_are, listing, plural
from teachkit.errors import IN_SHELL, option

# Some shell changes these even inside quotes, or the command takes them for an option or a place.
AWKWARD = re.compile(r"""[$`%!"“”\\\n\t]|^[-@]""")


def size(baskets: Baskets) -> str:
    return f"{plural(len(baskets), 'basket')}, {plural(len(baskets.items), 'item')}"


def report(
    baskets: Baskets, grid: Grid, reading: Reading, source: str, options: Options
) -> Baskets:
    """The baskets with their story: which columns were used, and what was left out or is odd."""

    def called(places: list[int]) -> str:
        names = listing([repr(grid.name(place)) for place in places])
        return f"columns {names}" if len(places) > 1 else f"column {names}"

    found = [f"Read as {LAYOUTS[reading.layout]}, from {grid.kind}.", *grid.notes]
    items, used = list(map(str, baskets.items)), {*reading.tid, *reading.item}
    if not re.search("UTF|sheet", grid.kind) and (odd := [i for i in items if not i.isascii()]):
        found.append(f"If {odd[0]!r} looks garbled, give another {option('encoding')}.")
    if reading.tid:
        found.append(f"The TIDs come from {called(reading.tid)}.")
    if len(reading.item) == 1 < grid.width:
        found.append(f"The items come from {called(reading.item)}.")
    if unused := [p for p in range(grid.width) if p not in used and grid.column(p).any()]:
        found.append(f"Left out {called(unused)}.")
    if empty := int((np.diff(baskets.starts) == 0).sum()):
        found.append(f"Counted in the total: {plural(empty, 'basket')} with no item.")
    if reading.layout == "long" and re.search(r"(?m)^-\d+$", "\n".join(grid.words.tolist())):
        found.append("Some rows have a negative number. If they are returns, they count as sales.")
    if odd := [item for item in items if item in NOTHING]:
        found.append(f"{listing(odd)} {is_are(odd)} kept as text, like any other item.")
    spellings = defaultdict(list)
    for item in items:
        spellings["".join(normalize("NFKC", item).casefold().split()).rstrip(".")].append(item)
    if alike := [" / ".join(map(repr, each)) for each in spellings.values() if each[1:]]:
        found.append(f"Alike, but kept as different items: {listing(alike, 3)}.")
    found += baskets.notes
    return Baskets(
        baskets.encoded,
        baskets.tids,
        item_columns=baskets.item_columns,
        notes=found,
        report="\n".join(map(visible, [f"{source}: {size(baskets)}.", *found])),
        layout=reading.layout,
        source=source,
        read_with=options | {"sep": grid.sep},
    )


def question(
    path: str, cause: str, grid: Grid, given: Options, tried: list[tuple[Options, Baskets]]
) -> str:
    """The cause, the first rows, and what to type for each reading."""
    parts, rows = [f"{visible(path)}: {visible(cause)}"], grid.first_rows(5)
    if width := min(max(map(len, rows), default=0), 8):
        cells = [[c[: 24 if width > 1 else 72] for c in (row + [""] * 8)[:width]] for row in rows]
        parts.append(to_text([Table([*map(str, range(width))], cells, "l" * width, "It starts:")]))
    for options, baskets in tried:
        first = visible(name(next(iter(baskets))))
        first = first if len(first) < 70 else first[:66] + "...}"
        typed = flags(given, options, rows) if IN_SHELL.get() else call_text(path, options)
        parts.append(f"# {LAYOUTS[baskets.layout]}: {size(baskets)}; the first is {first}\n{typed}")
    return "\n\n".join(parts)


def call_text(path: object, options: Options) -> str:
    """The Python that reads a file with these options."""
    settings = [f"{key}={value!r}" for key, value in options.items()]
    return f"tk.read_baskets({', '.join([repr(str(path)), *settings])})"


def flags(given: Options, options: Options, rows: list[Row]) -> str:
    """The options to add to a command. Several columns take one option each."""

    def column(value: Any) -> str:
        places = [row.index(value) for row in rows if value in row and AWKWARD.search(value)]
        value = places[0] if places else value
        return f"@{value}" if isinstance(value, int) and value >= 0 else str(value)

    typed = []
    for key, value in options.items():
        values = [each for each in as_list(value) if each not in as_list(given.get(key))]
        if key == "bins":
            edges = {c: [b.bins] if isinstance(b, Equal) else b for c, b in value.items()}
            values = [f"{column(c)}={','.join(map(str, edges[c]))}" for c in edges if values]
        elif key in ("tid", "item", "leave_out"):
            values = list(map(column, values))
        elif key in ("sep", "item_sep"):
            values = [{"\t": "tab", " ": "space", "": "none"}.get(each, each) for each in values]
        typed += [option(key, each) for each in values]
    return f"add: {' '.join(typed)}"
