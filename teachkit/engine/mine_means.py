"""`mean_rules`: the frequent groups of a table's rows, each with its mean of one column."""

from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from teachkit.data.arrays import Ints
from teachkit.data.attribute_tables import check_table, column_numbers, needs_bins, too_varied
from teachkit.data.baskets import Baskets
from teachkit.data.bins import Bins, Floats, equal_count
from teachkit.data.frames import need_columns
from teachkit.data.items import ordered
from teachkit.display.progress import progress
from teachkit.display.words import listing, plural
from teachkit.engine.mine import mine
from teachkit.errors import InputError, option
from teachkit.patterns.itemsets import Itemsets
from teachkit.patterns.mean_rules import MeanRule, MeanRules

GROUP_LIMIT = 200_000


def mean_rules(
    df: pd.DataFrame,
    target: Hashable,
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    max_len: int | None = None,
    bins: Mapping[Any, Bins] | None = None,
    limit: int = GROUP_LIMIT,
) -> MeanRules:
    """A rule for each frequent group of rows: its size, its mean `target`, and a corrected test.

    A column of many numbers is cut into thirds unless `bins` names it.
    """
    baskets, values = prepare(df, target, {} if bins is None else bins)
    groups = mine(baskets, min_support, min_count=min_count, max_len=max_len, limit=limit)
    if not groups:
        return MeanRules((), baskets.items, emptied=groups.why_empty())
    with progress("Averaging the groups"):
        centred, counts = values - np.median(values), groups.measure("count")
        sums, *moments = group_sums(groups, [values, centred, centred**2])
    means, overall, p = sums / counts, float(values.mean()), p_values(centred, counts, *moments)
    rules = [
        MeanRule(
            group, target, count, len(values), mean, overall, chance, min(chance * len(p), 1.0)
        )
        for (group, count), mean, chance in zip(groups.items(), means.tolist(), p.tolist())
    ]
    order = np.argsort(-abs(means - overall), kind="stable")
    notes = [
        *baskets.notes,
        f"Each p-value is multiplied by {len(p):,}, the number of groups tested.",
    ]
    if max_len == groups.measure("len").max() < len(baskets.item_columns):
        notes.append(f"{option('max_len', groups.max_len)} kept longer groups out.")
    return MeanRules(tuple(rules[place] for place in order), baskets.items, (" ".join(notes),))


def prepare(df: pd.DataFrame, target: Hashable, bins: Mapping[Any, Bins]) -> tuple[Baskets, Floats]:
    """The rows that have a target: the other columns as baskets, and the target's values."""
    need_columns(df, [target])
    check_table(df, bins)
    if target in bins or df.shape[1] < 2:
        raise InputError(f"{target!r} is averaged, not binned. Groups come from other columns.")
    column = df[target]
    values = column_numbers(column.astype("Int64") if column.dtype.kind == "b" else column)
    known = ~np.isnan(values)
    if not known.any() or np.isinf(values).any():
        raise InputError(f"Column {target!r} needs some numbers, and none that is infinite.")
    rest = df.loc[known].drop(columns=[target])
    cut = [c for c in rest if c not in bins and too_varied(rest[c]) and needs_bins(rest[c])]
    baskets = Baskets.from_table(rest, {**dict.fromkeys(cut, equal_count(3)), **bins})
    notes = []
    if cut:
        notes.append(f"Cut into thirds: {listing(list(map(str, cut)))}.")
    if not known.all():
        notes.append(f"Left out: {plural(int((~known).sum()), 'row')} with no {target}.")
    return baskets.with_notes(notes), values[known]


def group_sums(groups: Itemsets, columns: list[Floats]) -> Floats:
    """The sum of each column over each group's rows. A group narrows down its prefix's rows."""
    baskets, owners = groups.baskets, groups.baskets.rows

    @cache
    def holds(item: Hashable) -> "np.ndarray[Any, Any]":
        return (
            np.bincount(owners[baskets.codes == baskets.code_of[item]], minlength=len(baskets)) > 0
        )

    @lru_cache(32)
    def rows(items: tuple[Hashable, ...]) -> Ints:
        wider = rows(items[:-1]) if len(items) > 1 else np.arange(len(baskets))
        return wider.compress(holds(items[-1]).take(wider))

    members = (rows(tuple(ordered(group))) for group in groups)
    return np.array([[column.take(each).sum() for column in columns] for each in members]).T


def p_values(values: Floats, counts: Ints, sums: Floats, squares: Floats) -> Floats:
    """Each group against the other rows: the larger p-value of Welch's and Student's t-tests.

    On skewed values such as money, Welch's alone is too keen on low means, Student's on high.
    """
    n = np.array([counts, len(values) - counts], float)  # inside each group, and outside it
    totals = np.array([sums, values.sum() - sums])
    with np.errstate(all="ignore"):
        spread = np.maximum([squares, (values**2).sum() - squares] - totals**2 / n, 0)
        gap = totals[0] / n[0] - totals[1] / n[1]
        pooled = spread.sum(0) / (len(values) - 2) * (1 / n).sum(0)  # Student's variance of the gap
        apart = spread / (n - 1) / n  # Welch's, in two parts
        freedom = np.nan_to_num(apart.sum(0) ** 2 / (apart**2 / (n - 1)).sum(0), nan=1)
        both = t_tails(gap**2 / pooled, len(values) - 2), t_tails(gap**2 / apart.sum(0), freedom)
    fewer = n.min(0).astype(int)
    draws = [1 / comb(len(values), k) for k in range(min(fewer.max(), 600) + 1)]  # then it is 0.0
    luck = np.take(draws, fewer, mode="clip")  # of drawing these very rows: no p-value is lower
    return np.where(fewer > 1, np.nan_to_num(np.max([*both, luck], axis=0), nan=1), 1)


def t_tails(t_squared: Floats, freedom: Floats | int) -> Floats:
    """The chance of a t this far from 0: Craig's integral, with cot θ = exp(s), to nine digits."""
    p, step = np.zeros(len(t_squared)), 0.2
    for s in np.arange(-26, 26, step):
        p += np.exp(-freedom / 2 * np.log1p(t_squared * (1 + np.exp(2 * s)) / freedom)) / np.cosh(s)
    return np.minimum(p * step / np.pi, 1)
