"""The hash tree, PCY and the negative border, against the books and brute force."""

from collections import Counter
from itertools import combinations

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import sets

import teachkit as tk
from teachkit.traces.hashing import pcy_trace

TAN = sets("145 124 457 125 458 159 136 234 567 345 356 357 689 367 368")
LISTED = "123 234 345 456 135 246 134 245 356 124 235 346"
TWELVE = [list(map(int, digits)) for digits in LISTED.split()]
quick = settings(max_examples=30)


def test_the_usual_hash_tree():
    tree = tk.hash_tree(TAN)
    visit = tree.visit(set("12356"))
    assert (len(tree.leaves), len(visit.leaves), len(visit.compared)) == (9, 5, 9)
    assert visit.found == sets("125 136 356")


def test_a_number_says_what_it_is():
    """A position must not read as an item, nor a bucket's number as its count."""
    split = "Leaf 0 splits: hash the item in position 2 of each candidate."
    assert split in [step.sentence for step in tk.hash_tree(TAN).steps]
    assert "⊘ bucket 5" in repr(tk.pcy(tk.datasets.bce(), min_count=2).flow(2))


@quick
@given(st.data(), st.integers(1, 4), st.integers(1, 4), st.integers(1, 3))
def test_a_walk_finds_what_the_basket_contains(data, k, branches, room):
    itemsets = st.frozensets(st.integers(1, 8), min_size=k, max_size=k)
    candidates = data.draw(st.lists(itemsets, min_size=1, max_size=12, unique=True))
    basket = data.draw(st.sets(st.integers(1, 9), min_size=k))

    def path(itemset, depth):
        return [(item - 1) % branches for item in sorted(itemset)[:depth]]

    def leaf(itemset):
        for depth in range(k + 1):
            same = [x for x in candidates if path(x, depth) == path(itemset, depth)]
            if len(same) <= room:
                break
        return frozenset(same), depth

    tree = tk.hash_tree(candidates, branches, room)
    visit = tree.visit(basket)
    assert set(map(frozenset, tree.leaves)) == {leaf(x)[0] for x in candidates}
    assert set(visit.found) == {x for x in candidates if x <= basket}
    assert set(visit.compared) == {
        x
        for x in candidates
        for subset in combinations(basket, k)
        if path(subset, leaf(x)[1]) == path(x, leaf(x)[1])
    }
    assert all(step.to_html() for step in [tree, visit, *tree.steps, *visit.steps])


def test_pcy_matches_the_books():
    bce = tk.pcy(tk.datasets.bce(), min_count=2)
    assert (bce.buckets, list(bce.level(2).candidates)) == (
        [3, 1, 2, 0, 3, 1, 3],
        sets("AC BC BE CE"),
    )
    assert "{A, B} was pruned by its bucket" in bce.why(set("ABC")).sentence
    assert tk.pcy(tk.datasets.han_allelectronics(), min_count=3).buckets == [2, 2, 4, 2, 2, 4, 4]
    twelve = tk.pcy(TWELVE, min_count=4, buckets=11, hash=lambda i, j: i * j)
    assert twelve.buckets == [0, 5, 5, 3, 6, 1, 3, 2, 6, 3, 2]
    assert len(twelve.level(2).candidates) == 8


@quick
@given(oracle.random_baskets, st.integers(1, 4), st.integers(1, 13))
def test_a_light_bucket_prunes(baskets, least, size):
    def bucket(i, j):
        return ord(i) * ord(j) % size

    trace = tk.pcy(baskets, min_count=least, buckets=size, hash=bucket)
    counts = Counter(bucket(*pair) for each in baskets for pair in combinations(set(each), 2))
    assert trace.buckets == [counts[n] for n in range(size)]
    for level in trace.levels[1:2]:
        assert list(level.pruned) == [x for x in level.joined if counts[bucket(*x)] < least]


@quick
@given(st.lists(st.sets(st.sampled_from([0, 1, 7, 12, 10**20])), min_size=1), st.integers(1, 10**5))
def test_buckets_that_are_filled_at_once(baskets, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pcy_trace, "FEW_PAIRS", 0)
        trace = tk.pcy(baskets, min_count=1, buckets=size, max_len=2)
    factor = max([9, *set().union(*baskets)]) + 1
    pairs = (pair for basket in baskets for pair in combinations(sorted(basket), 2))
    counts = Counter((factor * i + j) % size for i, j in pairs)
    assert trace.buckets == [counts[n] for n in range(size)]


@quick
@given(oracle.random_baskets, st.integers(1, 4), st.integers(0, 9))
def test_the_border_and_the_check(baskets, least, seed):
    def border(frequent):
        lacking = [x for x in oracle.subsets(set().union(*baskets)) if x not in frequent]
        return [x for x in lacking if all(y in frequent for y in oracle.subsets(x)[:-1])]

    frequent = oracle.frequent(baskets, least)
    assert tk.mine(baskets, min_count=least).maximal().negative_border() == border(frequent)
    trace = tk.toivonen(baskets, min_count=least, sample=0.5, seed=seed)
    sampled = oracle.frequent([baskets[tid - 1] for tid in trace.sample.tids], trace.planned)
    assert (dict(trace.in_sample), trace.border) == (sampled, border(sampled))
    if trace.passes:
        assert ("nothing was missed" in trace.pass_sentence(1)) == (set(frequent) <= set(sampled))


def test_a_crowded_sample_is_still_exact():
    trace = tk.toivonen([range(30), [1], [1]], min_count=3, sample=[1], limit=100)
    assert dict(trace.itemsets) == {frozenset([1]): 3} and "too many" in repr(trace)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: tk.hash_tree(TAN, hash=int), "branches 0 to 2"),
        (lambda: tk.hash_tree(TAN).visit("12356"), "own brackets"),
        (lambda: tk.hash_tree(TAN).visit([1, 2, 5]), "counted apart"),
        (lambda: tk.pcy(tk.datasets.bce(), 0.5, hash=lambda i, j: i + j), "whole number"),
        (lambda: tk.pcy(TWELVE, 0.5, hash=abs), "failed"),
        (lambda: tk.pcy(TWELVE, 0.5, buckets=10**9), "limit"),
        (lambda: tk.toivonen(TWELVE, 0.5, sample=0), "above 0"),
        (lambda: tk.toivonen(TWELVE, 0.5, sample=[99]), "TIDs"),
    ],
)
def test_bad_input_is_refused(call, advice):
    with pytest.raises(tk.InputError, match=advice):
        call()
