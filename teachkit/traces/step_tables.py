"""The small tables and marks that the traces share."""

from collections.abc import Mapping, Sequence
from itertools import islice

from teachkit.data.baskets import Baskets, tid_text
from teachkit.data.items import Item, Itemset, name
from teachkit.display.blocks import SHORT, Table, Tag, fitted
from teachkit.display.lattice_layout import NARROW
from teachkit.display.page import ROWS, WHOLE
from teachkit.display.palette import ABSENT, BAD, CUT, GOOD
from teachkit.display.short_labels import Labels
from teachkit.display.text import span

TONES = {"frequent": GOOD, "dropped": BAD, "pruned": CUT, "never joined": ABSENT}
MOST_LABELS = 16  # a longer key is harder to read than the names
BESIDE, LETTER = 46, 8  # characters of a table that fit beside a lattice, and the pixels of one


def step_rows(baskets: int) -> int:
    """The longest table that a step shows whole: any at classroom size, a screenful past it."""
    return WHOLE if baskets <= 2 * ROWS else 3 * SHORT


def fits_beside(table: Table, picture: float = NARROW) -> bool:
    """Whether the table leaves room for a picture of this width."""
    pieces = fitted(table).pieces()
    return span(pieces) + 2 * (len(pieces) - 1) <= BESIDE + (NARROW - picture) / LETTER


def item_labels(items: Sequence[Item]) -> Labels | None:
    """Short labels, if the items are few enough to have them."""
    return Labels(items) if len(items) <= MOST_LABELS else None


def tag(verdict: str) -> Tag:
    """An itemset's verdict as a table cell."""
    return Tag(verdict, TONES[verdict])


def counts_table(counts: Mapping[Itemset, int], title: str, rows: int | None = ROWS) -> Table:
    """Itemsets beside their counts."""
    cells = [[name(itemset), f"{count:,}"] for itemset, count in islice(counts.items(), rows)]
    return Table(["itemset", "count"], cells, "lr", title, out_of=len(counts))


def holders_table(baskets: Baskets, itemset: Itemset) -> Table:
    """The baskets, with those that hold the itemset lit. Of many baskets, only those."""
    holding, title = baskets.holding(itemset), f"Baskets with {name(itemset)}"
    if baskets.table_rows <= ROWS:
        return baskets.table(title=f"Counting {name(itemset)}", lit=holding)
    cells = []
    for row in holding[: ROWS // 2]:
        codes = baskets.codes[baskets.starts[row] : baskets.starts[row + 1]]
        cells.append([tid_text(baskets.tids[row]), name(baskets.items[code] for code in codes)])
    return Table(["TID", "items"], cells, "ll", title, out_of=len(holding))
