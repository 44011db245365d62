import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import oracle
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import teachkit as tk
from teachkit.engine import bitsets, search


def shop(seed, baskets, items, longest):
    """Baskets with a few common items and a long tail of rare ones."""
    draw = random.Random(seed).random
    return [[int(items ** draw()) for _ in range(int(draw() * longest))] for _ in range(baskets)]


def tally(baskets, min_count):
    """Every subset of every basket, counted: the oracle for many items in short baskets."""
    counts = Counter(subset for basket in baskets for subset in oracle.subsets(set(basket)))
    return {subset: count for subset, count in counts.items() if count >= min_count}


@given(oracle.random_baskets, st.integers(1, 5), st.none() | st.integers(1, 4))
def test_matches_the_oracle_in_order(baskets, min_count, max_len):
    expected = oracle.frequent(baskets, min_count).items()
    found = tk.mine(baskets, min_count=min_count, max_len=max_len)
    assert list(found.items()) == [pair for pair in expected if len(pair[0]) <= (max_len or 7)]


@pytest.mark.parametrize("cost", [10**6, 2, 0], ids=["all common", "both", "all rare"])
@pytest.mark.parametrize("block", [50, 2**16])
@pytest.mark.parametrize(
    ("size", "items", "min_count"), [(64, 9, 2), (2100, 40, 9), (3000, 700, 3), (300, 9000, 1)]
)
def test_every_path_and_block_size_agrees(monkeypatch, cost, block, size, items, min_count):
    monkeypatch.setattr(search, "ITEM_COST", cost)
    monkeypatch.setattr(search, "BLOCK", block)
    monkeypatch.setattr(bitsets, "BLOCK", block)
    baskets = shop(size, size, items, 7)
    assert dict(tk.mine(baskets, min_count=min_count).items()) == tally(baskets, min_count)


@pytest.mark.parametrize("cost", [10**6, 2, 0])
@given(st.integers(0, 10**6), st.integers(1, 12), st.sampled_from([4, 12]))
def test_repeats_and_stray_spaces_change_no_count(cost, seed, min_count, longest):
    baskets = [[f"i{item}" for item in basket] for basket in shop(seed, 30, 25, longest)]
    typed = [[f" {item}" for item in basket * (n % 3 + 1)] for n, basket in enumerate(baskets)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "ITEM_COST", cost)
        assert dict(tk.mine(typed, min_count=min_count).items()) == tally(baskets, min_count)


@given(st.integers(0, 10**6), st.integers(1, 140), st.integers(1, 300), st.floats(0.01, 1))
def test_pairs_are_exact_at_any_width_of_the_bit_table(seed, items, size, density):
    cells = np.random.RandomState(seed).rand(size, items) < density
    together = np.triu(cells.T.astype(int) @ cells)
    min_count = int(together.mean()) + 1
    expected = {frozenset(pair): together[*pair] for pair in np.argwhere(together >= min_count)}
    found = tk.mine([row.nonzero()[0].tolist() for row in cells], min_count=min_count, max_len=2)
    assert dict(found.items()) == expected


def test_more_items_and_baskets_than_16_bits_can_number():
    baskets = [[n + 1, n, -1 - n % 3] for n in range(70_000)]
    found = tk.mine(baskets, min_count=2)
    assert len(found) == 69_999 + 3
    assert len(tk.mine(baskets, min_count=1)) == 70_001 + 3 + 70_000 * 4
    assert found[-1] == 23_334


def test_a_huge_onehot_table_is_refused():
    with pytest.raises(tk.TooLargeError, match="50,000 baskets by 50,000 items"):
        tk.Baskets([[n] for n in range(50_000)]).to_onehot()


def test_a_very_deep_taxonomy_is_refused():
    assert len(tk.Taxonomy({n: n + 1 for n in range(31)}).ancestors(0)) == 31
    with pytest.raises(tk.TooLargeError, match="32 levels"):
        tk.Taxonomy({n: n + 1 for n in range(100_000)})


def test_a_basket_of_hundreds_of_items():
    baskets = [list(range(300, 0, -1)), list(range(280, 320))] * 2 + [[]] * 60
    expected = Counter(frozenset(pair) for basket in baskets for pair in combinations(basket, 2))
    assert dict(tk.mine(baskets, min_count=2, max_len=2).where(length=2).items()) == expected


@pytest.mark.parametrize(("support", "itemsets", "rules"), [(0.01, 333, 15), (0.001, 13492, 5829)])
def test_groceries(support, itemsets, rules):
    found = tk.mine(tk.datasets.groceries(), support)
    assert (len(found), len(found.rules(0.5))) == (itemsets, rules)


def test_7_of_100_is_frequent_at_7_percent():
    assert dict(tk.mine([["a"]] * 7 + [[]] * 93, 0.07)) == {frozenset("a"): 7}


def test_there_is_no_hidden_cap_on_length():
    assert tk.mine([range(10)] * 3, 1.0)[range(10)] == 3


def test_numbers_and_text_mix_in_natural_order():
    found = tk.mine([["I10", 10, "I2", 9]], min_count=1, max_len=1)
    assert [item for (item,) in found] == [9, 10, "I2", "I10"]


@pytest.mark.parametrize(
    ("baskets", "options", "message"),
    [
        (["milk", "bread"], {"min_count": 1}, "its own brackets"),
        ([["a"]] * 1000 + ["milk"], {"min_count": 1}, "its own brackets"),
        ([[["a"], ["b"]]], {"min_count": 1}, "not a list"),
        ([], {"min_count": 1}, "no baskets"),
        ([["a"]], {}, "one threshold"),
        ([["a"]], {"min_support": 2}, "min_count=2"),
        ([["a"]], {"min_support": 1}, "ambiguous"),
        ([["a"]], {"min_support": 0}, "min_count=1"),
        ([["a"]], {"min_support": float("nan")}, "a number"),
        ([["a"]], {"min_count": 1, "max_len": 0}, "max_len"),
        ([["a"]], {"min_count": 1, "limit": None}, "limit"),
    ],
)
def test_bad_input_is_refused(baskets, options, message):
    with pytest.raises(tk.InputError, match=message):
        tk.mine(baskets, **options)


def test_a_dataframe_is_refused():
    with pytest.raises(tk.InputError, match="from_onehot"):
        tk.mine(pd.DataFrame({"a": [1]}), min_count=1)


def test_mining_loads_no_heavy_library():
    code = (
        "import sys, teachkit as tk; print(tk.mine([['a', 'b']], 0.5).rules());"
        "assert not {'matplotlib', 'ipywidgets', 'scipy', 'pandas', 'IPython'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-X", "utf8", "-c", code]).returncode == 0
