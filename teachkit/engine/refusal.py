"""The limit on itemsets: seeing early that a search will pass it, and finding what would fit."""

from bisect import bisect_left
from functools import cache
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np

from teachkit.data.arrays import Ints
from teachkit.data.baskets import Baskets
from teachkit.display.progress import Status
from teachkit.display.words import plural
from teachkit.engine.search import PairFilter, search
from teachkit.errors import TooLargeError, option

SAMPLE = 4096  # baskets
TELLING = 8  # a lower count in the sample is mostly chance
SHORT = 6  # items
CHECKS = 2048  # itemsets
MARGIN = sqrt(11 / CHECKS)  # by Hoeffding's bound, a share is this far too high once in exp(22)
TRIAL_LIMIT = 100_000  # a refusal first tries other settings up to this many itemsets
EARLY = 0.05  # at this share of the limit, a search looks at the lengths that it has found
HEAVY = 2 * 10**9  # itemsets × baskets: from here on, a search can take seconds

Found: TypeAlias = list[tuple[Ints, Ints]]  # batches of itemsets of one size, with their counts


def collect(
    baskets: Baskets,
    min_count: int,
    max_len: int,
    limit: int,
    allowed: PairFilter | None = None,
    status: Status | None = None,
) -> Found | None:
    """The search's batches, or None as soon as it is clear that they pass the limit."""
    found, size, sample_helps = [], 0, len(baskets) > 4 * SAMPLE
    for members, counts in search(baskets.as_read, min_count, max_len, allowed):
        found.append((members, counts))
        size += len(counts)
        if status:
            status.text = f"Mining: {size:,} itemsets so far"
        if max(size, 2 ** members.shape[1] - 1) > limit:  # an itemset's subsets are frequent too
            return None
        if len(found) == 1:
            bits = np.square(counts, dtype=float).sum() / counts.sum()  # in a typical bitset
        if sample_helps and size * bits > HEAVY:
            sample_helps = False
            if foreseen(baskets, min_count, max_len, limit, allowed):
                return None
        if size - len(counts) <= limit * EARLY < size:
            length = last_full_length(found) or max_len
            if length < max_len and collect(baskets, min_count, length, limit, allowed) is None:
                return None
    return found


def last_full_length(found: Found) -> int | None:
    """The commonest length of the itemsets, if it is over 2 and few of them are longer.

    Most of such a search goes on candidates one item too long, so one that stops there is quick.
    """
    lengths = np.bincount([rows.shape[1] for rows, _ in found], [len(rows) for rows, _ in found])
    peak = int(lengths.argmax())
    return peak if peak > 2 and lengths[peak + 1 :].sum() < lengths[peak] / 4 else None


def foreseen(
    baskets: Baskets, min_count: int, max_len: int, limit: int, allowed: PairFilter | None
) -> bool:
    """Whether a sample of the baskets leads to more than `limit` frequent itemsets.

    It tries short itemsets first: most of a wide search goes on candidates one item too long.
    """
    rows = np.random.RandomState(0).choice(len(baskets), SAMPLE, replace=False)
    sample = baskets.as_read.take(rows)
    count = max(TELLING, ceil(min_count * SAMPLE / len(baskets)))
    for longest in [*range(2, min(max_len, SHORT + 1)), max_len]:
        likely, size = [], 0
        for members, _ in search(sample, count, longest, allowed):
            likely.append(members)
            if (size := size + len(members)) > 2 * limit:
                return surely_frequent(baskets, min_count, likely) > limit
        if size > limit and surely_frequent(baskets, min_count, likely) > limit:
            return True
        if all(members.shape[1] < longest for members in likely):
            break
    return False


def surely_frequent(baskets: Baskets, min_count: int, batches: list[Ints]) -> float:
    """How many of these itemsets are frequent, at least. Some are counted in all the baskets."""
    starts = np.cumsum([0, *map(len, batches)])
    picks, frequent = np.random.RandomState(0).randint(starts[-1], size=CHECKS), 0
    for pick, batch in zip(picks, starts.searchsorted(picks, "right") - 1):
        codes = batches[batch][pick - starts[batch]]
        itemset = frozenset(baskets.as_read.items[code] for code in codes)
        frequent += baskets.count(itemset) >= min_count
    return float(starts[-1] * (frequent / CHECKS - MARGIN))


def too_many(
    baskets: Baskets, min_count: int, max_len: int, limit: int, allowed: PairFilter | None
) -> TooLargeError:
    """The refusal. The settings that it names were tried: they fit, and leave pairs for rules."""
    quick = min(limit, len(baskets.items) + TRIAL_LIMIT)
    light = min(quick, len(baskets.items) + HEAVY // 2 // len(baskets))  # for trials of any length

    @cache
    def size(count: int, longest: int, most: int) -> int | None:
        """How many itemsets some settings give: None if over `most`, and 0 if none is a pair."""
        found = collect(baskets, count, longest, most, allowed)
        if found is None:
            return None
        has_pairs = any(members.shape[1] > 1 for members, _ in found)
        return sum(len(counts) for _, counts in found) if has_pairs else 0

    def higher_count(longest: int, most: int) -> tuple[int, int | None]:
        """The lowest of some counts that fits, and its size. The last leaves nothing, so fits."""
        steps = np.geomspace(min_count, baskets.item_counts.max() + 1, 32)
        counts = np.unique(steps.round()).astype(int).tolist()[1:]
        count = counts[bisect_left(counts, True, key=lambda n: size(n, longest, most) is not None)]
        return count, size(count, longest, most)

    fixes = {}
    count, itemsets = higher_count(max_len, light)
    if itemsets:
        fixes[option("min_count", count)] = itemsets
    length = 2
    while length + 1 < max_len and size(min_count, length + 1, quick):
        length += 1
    if length < max_len and (itemsets := size(min_count, length, limit)):
        fixes[option("max_len", length)] = itemsets
    if not fixes:
        count, itemsets = higher_count(min(max_len, 2), limit)
        if itemsets:
            fixes[f"{option('min_count', count)} with {option('max_len', 2)}"] = itemsets
    sentences = [f"More than {limit:,} itemsets are frequent, which is the limit."]
    sentences += [f"{fix} gives {plural(number, 'itemset')}." for fix, number in fixes.items()]
    sentences.append(f"You can leave out the most common items, or raise {option('limit')}.")
    return TooLargeError(" ".join(sentences))
