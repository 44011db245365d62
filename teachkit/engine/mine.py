"""`mine`: all the frequent itemsets, the fast way, or a refusal that says what would fit."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

import numpy as np

from teachkit.data import thresholds
from teachkit.data.arrays import Ints, lexorder
from teachkit.data.baskets import BasketsLike, as_baskets
from teachkit.data.items import Item, ordered
from teachkit.display.progress import progress
from teachkit.engine.refusal import Found, collect, too_many
from teachkit.engine.search import PairFilter
from teachkit.patterns.catalog import Catalog
from teachkit.patterns.itemsets import Itemsets

ITEMSET_LIMIT = 2_000_000
FEW = 1_000_000  # items in all the baskets. A search of fewer reports often enough by itself


def mine(
    baskets: BasketsLike,
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    max_len: int | None = None,
    limit: int = ITEMSET_LIMIT,
) -> Itemsets:
    """Every itemset in at least a share `min_support`, or a number `min_count`, of the baskets.

    More than `limit` itemsets is an error: a result is never cut short.
    """
    return frequent(baskets, min_support, min_count, max_len, limit)


def frequent(
    baskets: BasketsLike,
    min_support: float | None,
    min_count: int | None,
    max_len: int | None,
    limit: int,
    allowed: PairFilter | None = None,
) -> Itemsets:
    """Check the settings, and search. No itemset has two items that are not `allowed` together."""
    data = as_baskets(baskets)
    least = thresholds.least_count(len(data), min_support, min_count)
    max_len = thresholds.check_max_len(max_len)
    longest, limit = max_len or len(data.as_read.items), thresholds.whole(limit, "limit")
    with progress("Mining", watch=len(data.as_read.codes) > FEW) as status:
        found = collect(data, least, longest, limit, allowed, status)
    if found is None:
        with progress("Too many itemsets. Trying other settings"):
            raise too_many(data, least, longest, limit, allowed)
    items, new_codes = renumbered(data.as_read.items, found)
    levels, tallies = arranged([(new_codes.take(rows), counts) for rows, counts in found])
    counts = np.concatenate([[len(data)], *tallies])
    everything = np.arange(1, len(counts), dtype=np.int32)
    return Itemsets(data, Catalog(items, levels), counts, everything, least, max_len)


def renumbered(items: Sequence[Item], found: Found) -> tuple[list[Item], Ints]:
    """The items with the frequent ones first, in their natural order, and their new codes."""
    singles = found[0][0].ravel().tolist() if found else []
    code_of = {items[code]: code for code in singles}
    first = ordered(code_of)
    new_codes = np.full(len(items), -1, np.int32)
    new_codes[[code_of[item] for item in first]] = np.arange(len(first))
    return [*first, *compress(items, (new_codes < 0).tolist())], new_codes


def arranged(found: Found) -> tuple[list[Ints], list[Ints]]:
    """For each size, the itemsets in the order of their codes, and their counts."""
    by_size, levels, tallies = defaultdict(list), [], []
    for batch in found:
        by_size[batch[0].shape[1]].append(batch)
    for _, batches in sorted(by_size.items()):
        members, counts = map(np.concatenate, zip(*batches))
        members.sort(axis=1)
        order = lexorder(list(members.T))
        levels.append(members.take(order, axis=0))
        tallies.append(counts.take(order))
    return levels, tallies
