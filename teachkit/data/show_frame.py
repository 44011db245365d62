"""A pandas table, shown as the kit's own tables are."""

from math import isnan
from typing import Any

from teachkit.data.items import name
from teachkit.display.blocks import Table
from teachkit.display.page import ROWS, Page
from teachkit.display.words import rounded

PLAIN = ({str}, {int}, {float}, {bool})


def table(data: Any, rows: int | None = ROWS, title: str = "") -> Page:
    """Show a DataFrame, or whatever makes one. It looks the same under any version of pandas."""
    data = by_column(data)
    if is_plain(data):
        header, size = list(data), len(next(iter(data.values())))
        shown = list(zip(*data.values()))[:rows]
        numeric = [type(column[0]) in (int, float) for column in data.values()]
    else:
        frame = as_frame(data)
        header, size = list(frame.columns), len(frame)
        shown = list(frame.iloc[:rows].itertuples(index=False))
        numeric = [kind.kind in "iuf" for kind in frame.dtypes]
    cells = [list(map(cell_text, row)) for row in shown]
    align = "".join("r" if right else "l" for right in numeric)
    return Page([Table(list(map(str, header)), cells, align, title, out_of=size)])


def by_column(data: Any) -> Any:
    """A list of dicts with the same keys, as a dict of lists. Anything else stays as it is."""
    records = isinstance(data, list) and {*map(type, data)} == {dict}
    if records and len({*map(tuple, data)}) == 1:
        return {key: [row[key] for row in data] for key in data[0]}
    return data


def is_plain(data: Any) -> bool:
    """Whether this is a dict of equally long lists, each of one simple type. It needs no pandas."""
    if not isinstance(data, dict):
        return False
    simple = all(isinstance(each, list) and {*map(type, each)} in PLAIN for each in data.values())
    return simple and len({*map(len, data.values())}) == 1


def as_frame(data: Any) -> Any:
    """A DataFrame, with any index that means something as its first columns."""
    import pandas as pd

    frame = pd.DataFrame(data)
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        labels = [label or "" for label in frame.index.names]
        return frame.reset_index(names=labels, allow_duplicates=True)
    return frame


def cell_text(value: Any) -> str:
    if isinstance(value, set | frozenset):
        return name(value)
    if isinstance(value, float):
        return "" if isnan(value) else rounded(value, 3)
    if isinstance(value, str | int):
        return str(value)
    import pandas as pd

    return "" if pd.isna(value) is True else str(value)
