import re
import tracemalloc
from itertools import combinations

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import teachkit as tk
from teachkit.display.progress import Status
from teachkit.engine import bitsets
from teachkit.engine import refusal as sampling


def refusal(call, *arguments, **options):
    """The settings in each sentence of advice that a call's refusal gives."""
    with pytest.raises(tk.TooLargeError, match="raise limit") as caught:
        call(*arguments, **options)
    found = (re.findall(r"(\w+)=(\d+)", each) for each in str(caught.value).split(". "))
    return [{key: int(value) for key, value in pairs} for pairs in found if pairs]


@given(oracle.random_baskets, st.integers(7, 60))
def test_mining_refuses_just_past_the_limit_and_its_advice_works(baskets, limit):
    size = len(oracle.frequent(baskets, 1))
    assert len(tk.mine(baskets, min_count=1, limit=size or 1)) == size
    if size > limit:
        advice = refusal(tk.mine, baskets, min_count=1, limit=min(limit, size - 1))
        short = sum(len(itemset) <= 2 for itemset in oracle.frequent(baskets, 1))
        assert short > limit or ["max_len"] in map(list, advice)
        for settings in advice:
            assert tk.mine(baskets, **{"min_count": 1} | settings, limit=limit).rules()


@pytest.mark.parametrize("groups", [None, {0: "group"}])
def test_pairs_are_advised_whenever_they_fit(groups):
    baskets = [list(range(500))] * 3  # 124,750 pairs: more than a quick trial collects
    call, more = (tk.mine_levels, [groups]) if groups else (tk.mine, [])
    assert refusal(call, baskets, *more, min_count=3, limit=200_000) == [{"max_len": 2}]
    assert refusal(call, baskets, *more, min_count=3, limit=100_000) == []


def test_two_settings_are_advised_together_if_neither_is_enough():
    baskets = [list("ABCDE")] * 3 + [list("FGHIJ")]
    advice = refusal(tk.mine, baskets, min_count=1, limit=15)
    assert advice == [{"min_count": 2, "max_len": 2}]


@given(oracle.random_baskets, st.integers(1, 200), st.booleans())
def test_rules_refuse_just_past_the_limit_and_their_advice_works(baskets, limit, aimed):
    baskets = [*baskets, ["A"]]
    sides = oracle.rules(baskets, 1, 0.5)
    size = sum(right == {"A"} or not aimed for _, right in sides)

    def rules(limit, min_count=1, max_len=None, max_consequent=None):
        itemsets = tk.mine(baskets, min_count=min_count, max_len=max_len)
        target = "A" if aimed else None
        return itemsets.rules(0.5, max_consequent=max_consequent, target=target, limit=limit)

    assert len(rules(size or 1)) == size
    if limit := min(limit, max(size - 1, 0)):
        advice = refusal(rules, limit)
        frequent = oracle.frequent(baskets, 1)
        assert advice or 2 * sum(len(itemset) == 2 for itemset in frequent) > limit
        for settings in advice:
            assert len(rules(limit, **settings)) <= limit
            count, longest = settings.get("min_count", 1), settings.get("max_len", 2)
            assert longest > 1 and 2 in map(len, oracle.frequent(baskets, count))


@pytest.mark.parametrize(
    ("job", "has_fix"),
    [
        (lambda: tk.mine([range(28)] * 3, min_count=3), True),
        (lambda: tk.mine([range(5000)] * 3, min_count=3), False),  # 12 million pairs
        (lambda: tk.mine([range(16)] * 3, min_count=3).rules(), True),
    ],
    ids=["28 shared items", "5,000 shared items", "43 million rules"],
)
def test_an_explosion_is_refused_in_little_memory(job, has_fix):
    tracemalloc.start()
    try:
        assert any("max_len" in settings for settings in refusal(job)) == has_fix
        assert tracemalloc.get_traced_memory()[1] < 500e6
    finally:
        tracemalloc.stop()


def test_the_sample_refuses_early_and_only_what_is_too_large(monkeypatch):
    monkeypatch.setattr(sampling, "HEAVY", 0)
    baskets = tk.Baskets([range(8)] * 9000 + [range(10, 20)] * 8999)  # the second just too rare
    assert len(tk.mine(baskets, min_count=9000, limit=255)) == 255
    status = Status("")
    assert sampling.collect(baskets, 5000, 10, 255, status=status) is None
    assert "18 itemsets" in status.text


@pytest.mark.parametrize("min_count", [5, 620, 625, 1250])
def test_the_sample_foresees_an_excess_and_never_one_that_is_not_there(min_count):
    """Three of these items are in about 625 baskets, and two in 1,250: the sample is in doubt."""
    cells = np.random.RandomState(min_count).rand(5000, 10) < 0.5
    baskets = tk.Baskets([row.nonzero()[0].tolist() for row in cells])
    subsets = (list(each) for each in oracle.subsets(set(range(10))))
    size = sum(cells[:, each].all(axis=1).sum() >= min_count for each in subsets if each)
    assert not sampling.foreseen(baskets, min_count, 10, size, None)
    assert sampling.foreseen(baskets, min_count, 10, size // 2, None)


def test_a_search_that_finds_few_long_itemsets_refuses_from_the_short_ones(monkeypatch):
    monkeypatch.setattr(bitsets, "BLOCK", 50)
    monkeypatch.setattr(sampling, "EARLY", 0.5)
    baskets = tk.Baskets([*combinations(range(20), 3), range(4)])
    size = 20 + 190 + 1140 + 1
    assert len(tk.mine(baskets, min_count=1, limit=size)) == size
    status = Status("")
    assert sampling.collect(baskets, 1, 10, size - 2, status=status) is None
    assert int(re.sub(r"\D", "", status.text)) < 0.75 * size


def test_infrequent_guesses_are_not_counted_as_frequent():
    baskets = tk.Baskets([range(100)] * 3 + [range(100, 400)] * 2)
    guesses = [np.arange(150)[:, None], np.arange(150, 400)[:, None]]
    assert 50 < sampling.surely_frequent(baskets, 3, guesses) <= 100
