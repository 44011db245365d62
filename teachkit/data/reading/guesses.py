"""The one place that proposes readings, and tests each against the structure of the rows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from teachkit.data.columns import NOTHING
from teachkit.data.reading import profile
from teachkit.data.reading import structure as test
from teachkit.data.reading.grid import Grid, Options
from teachkit.data.reading.profile import FEW, MOST, NUMBER, Profile, profiles, runs, sample_rows
from teachkit.data.reading.structure import groups

UNSURE = "Nothing in its rows shows for certain what a basket is."


class Guess(NamedTuple):
    layout: str
    ways: list[Options]  # best first
    likely: bool  # whether the rows have the structure of this layout
    doubt: str  # what only the user can settle


class Survey:
    """A sample of the rows, and the columns that the user's options leave to choose from."""

    def __init__(self, grid: Grid, given: Options) -> None:
        self.grid, self.given, self.rows = grid, given, sample_rows(grid)
        self.ragged = test.is_ragged(self.rows)
        self.last = Profile(grid, -1, self.rows)
        every = dict(enumerate(profiles(grid, self.rows)))
        self.tid, self.item, out = (
            [every.get(p) or Profile(grid, p, self.rows) for p in grid.places(given.get(key))]
            for key in ("tid", "item", "leave_out")
        )
        self.columns = [c for c in every.values() if c not in out and (c.cells or c.heading)]
        indexes = (c for c in self.columns if c not in self.item and test.is_index(c, self.columns))
        self.index = self.tid if "tid" in given else [*indexes][:1]
        self.free = self.item or [c for c in self.columns if c not in self.index]

    def guess(self, layout: str, likely: Any, doubt: str = "", *ways: Options) -> Guess:
        whole = ({"layout": layout, "tid": names(self.index)} | way for way in ways or [{}])
        tidy = [{key: v for key, v in way.items() if v not in (None, [])} for way in whole]
        different = [way for n, way in enumerate(tidy) if way not in tidy[:n]]
        return Guess(layout, different, bool(likely), doubt)


def readings(grid: Grid, given: Options) -> tuple[list[Options], str]:
    """The readings that agree with the given options, best first; and any cause for a question."""
    s, layout = Survey(grid, given), given.get("layout", grid.layout)
    every = [as_lists, as_columns, as_long, as_rows, as_table]
    if grid.width > max(profile.WIDEST, 50 * grid.sizes.mean()):
        every = [as_rows]  # a few very long lines make no table
    layouts = {None: every, "rows": [as_lists, as_rows], "long": [as_long]}.get(layout, [])
    found = [guess for propose in layouts for guess in propose(s)]
    likely, others = [g for g in found if g.likely], [g for g in found if not g.likely]
    if any(guess.layout == "long" for guess in likely):
        others = [guess for guess in others if guess.layout != "table"]
    if layout not in (None, "long"):
        return next((g for g in likely if not g.doubt), s.guess(layout, True)).ways, ""
    doubt = next((g.doubt for g in likely or others[:1] if g.doubt), "")
    return in_turn(likely) + in_turn(others), doubt or ("" if len(likely) == 1 else UNSURE)


def in_turn(guesses: list[Guess]) -> list[Options]:
    """Each guess's best way, then each one's second best, and so on."""
    return list(filter(None, chain(*zip_longest(*(guess.ways for guess in guesses)))))


def as_lists(s: Survey) -> Iterator[Guess]:
    """All of a basket's items are in one cell."""
    alone = len(s.free) == 1
    for column in (c for c in s.free if c.flags < 1):
        way = {"item": None if alone else column.name}
        if sep := test.list_separator(column, alone):
            rest = besides(s.free, [column])
            others = any(c.says_item or not (c.coded or c.unique) for c in rest)
            doubt = f"Column {column.name!r} contains lists, but others may contain items too."
            likely = sep != " " or (alone and s.index)  # names hold spaces too
            yield s.guess("rows", likely, doubt if others else "", way | {"item_sep": sep})
        elif alone or (column.says_item and s.index and not s.grid.overflow):
            marks = [mark for mark in ",;| /+#:&-" if mark in "".join(column.cells)]
            marks += [""] if column.share("[A-Z]+|[a-z]+") == 1 else []  # as in ACD
            doubt = f"Is a cell of column {column.name!r} one name, or several items?"
            yield s.guess("rows", False, doubt, *(way | {"item_sep": mark} for mark in marks))


def as_columns(s: Survey) -> Iterator[Guess]:
    """Each item has a column, which says yes or no, or gives a quantity."""
    flags, declared = [c for c in s.free if c.flags == 1], s.grid.declared
    rest = [c for c in s.free if c.flags < 1]
    words = {cell.lower() for column in flags for cell in column.cells}
    strays = all(c.flags > MOST and c.share(NUMBER) < 1 and not declared for c in rest)
    if words and len(flags) > max(1, len(rest)) and strays:  # these are named when they are read
        truths = words <= {"0", "1", "0.0", "1.0", "true", "false"} and not declared
        sure = s.grid.header and (truths or len(words - {"?"}) == 1)
        yield s.guess("onehot", True, "" if sure else "Its cells say yes or no. Is a no an item?")
        return
    bare = not (s.grid.header or s.ragged)
    counts = [c for c in s.free if c.flags == 1 or ((c.heading or bare) and test.is_quantity(c))]
    for layout, items in ("counts", counts if counts != flags else []), ("onehot", flags):
        out = [column.name for column in besides(s.free, items)]
        if len(items) > max(1, len(out) / 2):
            doubt = f"Each of {len(items)} columns, from {items[0].name!r} on, may be one item."
            likely = len(items) > len(out) and not (out and declared)
            yield s.guess(layout, likely, doubt, {"leave_out": out})
    if not (flags or declared):
        yield from as_two_words(s)


def as_two_words(s: Survey) -> Iterator[Guess]:
    """Each item has a column, and one word says no in all of them, such as "nein"."""
    answers = sum((column.cells for column in s.free), Counter[str]())
    nos = [w for w, _ in answers.most_common(2) if sum(w not in c.cells for c in s.free) < 2]
    if nos and s.free[2:] and all(len(c.cells) < 3 and c.heading for c in s.free):
        doubt = f"Each column contains only two words. Does {nos[0]!r} mean no item?"
        yield s.guess("counts", True, doubt, *({"missing": [word]} for word in nos))


def as_long(s: Survey) -> Iterator[Guess]:
    """Each item has a row, and a key that recurs says which basket it is in."""
    asked, lists = "layout" in s.given, s.ragged and not s.grid.header
    ruled_out = s.item[1:] or (lists and test.words_move(s.rows))
    if s.tid and (asked or (groups(*s.tid) < len(s.grid) and not s.item[1:])):
        yield from with_key(s, s.tid, True)
    elif "tid" not in s.given and (asked or not ruled_out):
        keys = [c for c in s.columns[: profile.WIDEST] if c.cells and c not in s.item]
        keys = [c for c in keys if not (c.priced or c.says_item)]
        keys = [c for c in keys if (asked or not c.unique) and (c.flags < 1 or c.says_tid)]
        keys = sorted(keys, key=test.key_rank, reverse=True)[:2]
        found = [guess for key in keys for guess in with_key(s, [key], key.says_tid or asked)]
        if found:  # the next key's best way is the third to try
            best, *second = found
            ways = [*best.ways[:2], *(guess.ways[0] for guess in second), *best.ways[2:]]
            yield best._replace(ways=ways, likely=best.likely and (asked or not lists))


def with_key(s: Survey, key: list[Profile], named: bool) -> Iterator[Guess]:
    """A TID's rows should stand together, and the other columns should agree within them."""
    first, width = key[0], min(len(s.grid.header) or s.grid.width, profile.WIDEST)
    if not (others := [c for c in s.columns if c not in key and c.cells and c.place < width]):
        return
    item, *rivals = s.item or test.item_columns(others, key)
    scopes = [c for c in others if not s.tid and c is not item and test.splits(c, first, item)]
    whole = test.whole_key(key, scopes)
    rivals, baskets = [c for c in rivals if c not in whole], groups(*whole)
    repeats = max(groups(*whole, c) for c in [item, *rivals[:1]]) / len(s.grid) < MOST
    no_items = repeats or item.priced or item.flags == 1
    if not named and (no_items or groups(*key) > profile.NEARLY_ALL * len(s.grid)):
        return
    answered = s.tid or "consecutive" in s.given
    apart = not answered and runs(*whole) > baskets and runs(item) > item.distinct
    totals = s.grid.words[item.counts == baskets].tolist() if baskets > 9 and not s.tid else []
    sep = None if "layout" in s.given else test.list_separator(item)
    best = {"tid": names(whole), "item": item.name, "item_sep": None if sep == " " else sep}
    numbered = first.coded and not first.dated and first.distinct > 2

    only_numbers = not s.grid.header and baskets >= test.MANY and all(c.coded for c in others)
    plain = numbered and (item.says_item or not item.coded or only_numbers)
    doubt = "" if named or plain else UNSURE
    if s.grid.overflow and not s.tid:
        doubt = s.grid.overflow
    elif best["item_sep"]:
        doubt = f"Column {item.name!r} contains lists, and values of {first.name!r} come again."
    elif apart and whole == key and (first.clumped or not scopes):
        doubt = f"The rows of one {first.name!r} stand apart, so it may name several baskets."
    elif scopes:
        doubt = test.clash(first, scopes[0])
    elif rivals:
        doubt = f"The items could be in column {item.name!r} or in column {rivals[0].name!r}."
    elif 0 < len(totals) < item.distinct:
        doubt = f"{totals[0]!r} is in every basket, so it may be a total and not an item."

    ways: list[Options] = [{"missing": totals}] if doubt and totals else []
    ways += [{"consecutive": True}, {}] if apart and numbered and first.clumped else [{}]
    ways += [{"tid": names(key)}, *({"item": column.name} for column in rivals[:2])]
    ways += [{"tid": names([*key, scope])} for scope in scopes[:2]]
    ways += [{"consecutive": True}] if apart and numbered else []
    likely = named or (numbered and (first.clumped or item.says_item))
    yield s.guess("long", likely, doubt, *(best | way for way in ways))


def as_rows(s: Survey) -> Iterator[Guess]:
    """Each item has a cell. Rows differ in length, items move between columns, and none repeats."""
    slots = {c for c in s.free if profile.says(c.heading, r"\D*\d+")}  # Item 1, V2, 3
    slotted = len(slots) > 1
    items = [c for c in s.free if c in slots or not c.heading or not slotted]
    keys = [] if s.item else test.not_items(items, s.rows)
    items = besides(items, keys)
    rows = [list(filter(None, row)) for row in zip(*(c.sample for c in items))]
    fillers = set().union(*map(test.doubles, rows)) & {*NOTHING, "0", "-"}
    padding = sorted(fillers | ({"-1"} & {*chain(*rows)}))  # some programs end a set with -1
    rows = [[cell for cell in row if cell not in padding] for row in rows]
    pooled = Profile(s.grid, 0, [[cell] for cell in chain(*rows[:200])] or [[]])
    numbers, twice = pooled.share(NUMBER), test.share_with_doubles(rows)
    ragged, moving = s.ragged or bool(padding), test.words_move(rows)
    shuffled = moving and twice < FEW and (ragged or numbers < FEW)
    benchmark = numbers == 1 and not twice and len(items) > 3 and s.grid.sep == " "
    likely = shuffled or benchmark or (ragged and twice < MOST) or len(rows) < 3
    if s.grid.header:
        likely = shuffled and (slotted or (ragged and numbers < FEW))
        likely |= slotted and ragged and len(rows) < 10  # too few for the items to move
        fixed_columns = not (moving or s.ragged or slotted or s.grid.overflow)
        if s.grid.declared or twice > MOST or (items[1:] and fixed_columns):
            return
    mixed = numbers > FEW and min(numbers, items[0].share(NUMBER)) < MOST and len(rows) > 4
    doubt, best = mended_rows(s, items, keys, padding)
    doubt = doubt or ("Its cells are a mixture of numbers and names." if mixed else "")
    yield s.guess("rows", likely and (items[1:] or not s.index), doubt, best, {})


def mended_rows(
    s: Survey, items: list[Profile], keys: list[Profile], padding: list[str]
) -> tuple[str, Options]:
    """Why not every cell may be one item, and the options that allow for it."""
    beside, inner = besides(s.free, items), test.inner_separator(s.grid)
    doubt, tid = "", names(s.index or [c for c in keys[:1] if c.unique])
    if odd := keys or [c for c in beside if not c.coded]:
        doubt = f"Column {odd[0].name!r} does not seem to contain items."
    elif not (s.grid.header or s.index) and s.last.unique and test.is_key(s.last, s.rows):
        doubt, tid = "The last cell of each row does not seem to be an item.", -1
    elif padding:
        doubt = f"{padding[0]!r} fills up the rows, so it may mean no item."
    elif inner:
        doubt = f"Some cells seem to contain several items, with {inner!r} between them."
    out = [column.name for column in beside if column.name != tid]
    return doubt, {"tid": tid, "leave_out": out, "missing": padding, "item_sep": inner}


def as_table(s: Survey) -> Iterator[Guess]:
    """Each case has a row, and each attribute a column, with few values that keep to it."""
    grid, rows = s.grid, [list(row) for row in zip(*(c.sample for c in s.free))]
    attributes = not test.words_move(rows) or test.share_with_doubles(rows) > FEW
    few_values = all(len(c.cells) <= min(5 if c.coded else 12, len(grid) / 3) for c in s.free)
    from_a_till = any(c.says_tid or c.says_item or c.dated for c in s.free)
    large = len(s.free) > 2 and len(grid) > 9 and grid.width == len(grid.header)
    likely = grid.declared or (attributes and few_values and large and not from_a_till)
    if likely or (s.free[1:] and (attributes or grid.header or not s.ragged)):
        two_words = len(set(chain(*rows)) - {""}) < 3 and not grid.declared
        yes_or_no = two_words or (s.free[1:] and all(c.flags > MOST for c in s.free))
        yield s.guess("table", likely and not yes_or_no)


def besides(columns: list[Profile], some: list[Profile]) -> list[Profile]:
    """The other columns, from left to right."""
    return sorted({*columns} - {*some}, key=lambda column: column.place)


def names(columns: list[Profile]) -> Any:
    """One column or several, as an option's value."""
    return columns[0].name if len(columns) == 1 else [column.name for column in columns]
