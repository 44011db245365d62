"""Dealing the items out again at random, which leaves only chance to link them."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np

from teachkit.data.arrays import Ints, lexorder, runs
from teachkit.data.item_codes import Encoded, encode
from teachkit.data.items import Itemset
from teachkit.errors import InputError


def generator(seed: Any) -> np.random.RandomState:
    """Random numbers that are the same for a seed on every machine and version of NumPy."""
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**32:
        raise InputError(f"seed is a whole number from 0 to {2**32 - 1:,}, not {seed!r}.")
    return np.random.RandomState(int(seed))


def shuffled(encoded: Encoded, rows: Ints, columns: Iterable[Itemset], seed: Any) -> Encoded:
    """Each item moves to baskets picked at random. The items of a column move as one pack."""
    items, codes, _ = encoded
    total, random = encoded.total, generator(seed)
    column_of = {item: len(items) + n for n, column in enumerate(columns) for item in column}
    packs = np.array([column_of.get(item, code) for code, item in enumerate(items)], int)[codes]
    order, moved = lexorder([packs]), np.empty_like(rows)
    for run in runs(packs[order]):
        pack = order[run]
        places = np.cumsum(np.diff(rows[pack], prepend=-1) > 0) - 1  # its baskets, numbered from 0
        moved[pack] = sample(total, int(places[-1]) + 1, random)[places]
    return encode(items, codes, moved, total)


def sample(total: int, size: int, random: np.random.RandomState) -> Ints:
    """`size` different numbers below `total`. A rare item does not cost a pass over them all."""
    if size * 4 > total:
        return random.permutation(total)[:size]
    picked: Ints = np.zeros(0, np.int64)
    while len(picked) < size:
        more = random.randint(total, size=size - len(picked), dtype=np.int64)
        picked = np.sort(np.append(picked, more))
        picked = picked[np.diff(picked, prepend=-1) > 0]  # np.union1d is ten times slower
    return random.permutation(picked)
