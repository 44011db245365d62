"""The questions that are asked of the columns. A heading is only a hint."""

from collections import Counter
from functools import reduce
from itertools import takewhile

import numpy as np

from teachkit.data.reading.delimited import LIST, SEPARATORS, without_brackets
from teachkit.data.reading.grid import Grid, Row
from teachkit.data.reading.profile import FEW, MOST, NEARLY_ALL, NUMBER, SHOP, Profile, runs, says

MANY = 20  # from so many rows on, rising or all-different values are no accident


def is_ragged(rows: list[Row]) -> bool:
    return max(Counter(map(len, rows)).values()) < NEARLY_ALL * len(rows)


def words_move(rows: list[Row]) -> bool:
    """Whether the words stand at several places, as items do and a table's values do not."""
    places = Counter(word for word, _ in {(w, n) for row in rows for n, w in enumerate(row)})
    words = [word for row in rows for word in row if word]
    return sum(places[word] > 1 for word in words) > FEW * len(words)


def doubles(row: Row) -> set[str]:
    """The words that a row holds twice, as a table's rows do and a basket seldom does."""
    return {word for word, times in Counter(row).items() if word and times > 1}


def share_with_doubles(rows: list[Row]) -> float:
    return sum(bool(doubles(row)) for row in rows) / max(len(rows), 1)


def rises(column: Profile) -> bool:
    numbers = [int(cell) for cell in column.sample if cell.isdecimal() and len(cell) < 20]
    return len(numbers) == len(column.sample) and numbers == sorted(numbers)


def is_index(column: Profile, columns: list[Profile]) -> bool:
    """Whether the column clearly does no more than name the rows."""
    grid, others = column.grid, columns[1:]
    if grid.layout or grid.declared or not others or not column.unique or column.priced:
        return False
    if column.says_tid or column.place > 0 or len(grid) < 2:
        return column.says_tid
    if grid.header and (not column.heading or all(c.flags == 1 for c in others)):
        return column.flags < 1
    own_shape = not any(column.shapes & other.shapes for other in others)
    serial = column.coded and len(column.shapes) == 1  # T1, T2, T3
    return (own_shape and serial) or (rises(column) and len(grid) >= MANY)


def is_key(column: Profile, rows: list[Row]) -> bool:
    """Whether a column holds values of its own, such as TIDs or dates, where items would stand."""
    size, counts = len(column.grid), column.counts
    if column.filled < 1 or size < 3 or column.distinct < 2 or column.grid.width < 2:
        return False
    own = rises(column) or counts[counts == column.grid.counts].sum() > NEARLY_ALL * size
    if column.unique:  # but a few short rows may end in new words by chance
        return size >= MANY or (own and (column.place >= 0 or column.coded or size > 4))
    return own and size > 4 and (words_move(rows) or (is_ragged(rows) and column.distinct > 8))


def not_items(columns: list[Profile], rows: list[Row]) -> list[Profile]:
    """Leading keys, a column with the number of items, and columns of codes among names."""
    first = columns[:-1][:3] if len(rows) > 2 else []
    for n, column in enumerate(first):
        if column.sample == [str(len(row) - column.place - 1) for row in rows]:
            return first[: n + 1]
    keys = list(takewhile(lambda column: is_key(column, rows), first))
    keys = keys or [c for c in columns[:-1] if c.place == 0 and c.grid.labelled]
    codes = [c for c in columns[len(keys) :] if c.coded and c.cells.total() > 4]
    among_names = 2 * sum(c.filled for c in codes) < sum(c.filled for c in columns[len(keys) :])
    return keys + codes if among_names else keys


def is_quantity(column: Profile) -> bool:
    """Whether it holds numbers or one mark, and is often 0 or empty."""
    marks = column.share(NUMBER) == 1 or len(column.cells) == 1
    return marks and column.filled * (1 - column.share(r"0([.,]0+)?")) < NEARLY_ALL


def list_separator(column: Profile, alone: bool = False) -> str | None:
    """What parts the items, if the cells hold lists: what opens one list stands later in others."""
    if column.dated or (column.share(r"-?\d+([.,]\d+)?") > NEARLY_ALL and not column.says_item):
        return None
    text = without_brackets("\n".join(cell.replace("\n", ",") for cell in column.cells))
    cells, bracketed = text.replace('"', "").split("\n"), column.share(LIST.pattern) > MOST
    for sep in [*sorted(SEPARATORS, key=lambda sep: -sum(sep in cell for cell in cells)), " "]:
        lists = [[part.strip() for part in cell.split(sep)] for cell in cells]
        firsts, later = {parts[0] for parts in lists}, {p for parts in lists for p in parts[1:]}
        mixes = len(firsts & later) > FEW * len(firsts) and (sep != " " or len(later) > 2)
        recur = len(firsts | later) < len(lists) < sum(map(len, lists)) / 3 and sep != " "
        if later and (bracketed or mixes or recur or (alone and sep != " ")):
            return sep
    return None


def inner_separator(grid: Grid) -> str | None:
    """A second separator, if it joins words that are items elsewhere."""
    text = "".join(grid.words.tolist())
    for sep in (sep for sep in SEPARATORS if sep in text):
        known, enough = set(grid.words[1:]), all if sep == "," else any  # names hold commas too
        if any(enough(p.strip() in known for p in w.split(sep)) for w in known if sep in w):
            return sep
    return None


def groups(*columns: Profile) -> int:
    """How many different combinations of values the columns hold."""
    if len(columns) == 1:
        return columns[0].distinct
    keys = np.sort(reduce(lambda key, c: key * 2_147_483_647 + c.codes, columns, np.zeros(1, "i8")))
    return 1 + int(np.count_nonzero(keys[1:] != keys[:-1]))


def decides(column: Profile, other: Profile) -> bool:
    """Whether a value of the column nearly always comes with the same value of the other."""
    return column.distinct > NEARLY_ALL * groups(column, other)


def key_rank(c: Profile) -> tuple[int, ...]:
    """How well a column would serve as the TID of a long table."""
    return c.says_tid, not c.dated, c.clumped, c.filled > MOST, c.coded, c.distinct


def item_columns(columns: list[Profile], key: list[Profile]) -> list[Profile]:
    """The likeliest column of items, then any that could be it as well."""
    baskets, size, days = groups(*key), len(key[0].grid), [c for c in columns if c.dated]
    found = [c for c in columns if not (c.priced or c.dated or c.unique or c.filled < FEW)]
    found = [c for c in found if NEARLY_ALL * groups(*key, c) > baskets]
    found = [c for c in columns if c.says_item or c in found] or columns

    def rank(c: Profile) -> tuple[int, ...]:
        repeats = not c.says_item and groups(*key, *days, c) < MOST * size
        return not c.says_item, repeats, c.coded, c.clumped, -c.distinct

    best, *others = sorted(found, key=rank)
    return [best, *(column for column in others if is_rival(column, best))]


def is_rival(column: Profile, item: Profile) -> bool:
    """Whether the column is more than a code, a category or a figure for these items."""
    if item.says_item and not column.says_item:
        return item.coded and not column.coded
    if item.coded or column.coded:
        return item.coded or (decides(column, item) and not decides(item, column))
    return decides(column, item) or not decides(item, column)


def splits(column: Profile, key: Profile, item: Profile) -> bool:
    """Whether one TID may stand for several baskets, which this column tells apart."""
    together, size = runs(key) == key.distinct, len(key.grid)
    if column.priced or column.says_item or column.filled < NEARLY_ALL * key.filled:
        return False
    pairs = key.distinct if together and runs(key, column) == runs(key) else groups(key, column)
    if pairs == key.distinct:
        return False
    if column.dated:  # now and then, the minute changes during a sale
        days = {(tid, time.split()[0]) for tid, time in zip(key.sample, column.sample) if time}
        return not together or len(days) > len(key.cells) or pairs > 1.01 * key.distinct
    if says(column.heading, SHOP):
        return True
    if pairs > NEARLY_ALL * size or (2 * item.distinct <= size and decides(item, column)):
        return False
    in_blocks = pairs / runs(key, column)  # 1 if no value comes back within a TID
    steady = column.clumped and (in_blocks > NEARLY_ALL or not together)
    return steady or in_blocks == 1 or not column.coded


def whole_key(key: list[Profile], scopes: list[Profile]) -> list[Profile]:
    """The key with each column that splits it and stays the same for a while, as a shop does."""
    for scope in scopes[:6]:
        if (scope.dated or scope.clumped) and groups(*key, scope) > groups(*key):
            key = [*key, scope]
    return key


def clash(key: Profile, scope: Profile) -> str:
    """An example of a TID that has two values in another column."""
    last = np.zeros(len(key.grid.words), int)
    last[key.codes] = scope.codes
    n = np.argmax(last[key.codes] != scope.codes)
    tid, one, other = key.grid.words[[key.codes[n], scope.codes[n], last[key.codes[n]]]]
    return (
        f"{tid!r} in column {key.name!r} occurs with both {one!r} and {other!r} in column "
        f"{scope.name!r}. Is that one basket or two?"
    )
