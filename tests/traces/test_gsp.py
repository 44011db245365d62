import gc
import pickle
import subprocess
import sys
from datetime import timedelta
from fractions import Fraction
from random import Random

import pandas as pd
import pytest
import sequence_oracle as brute
from hypothesis import given
from hypothesis import strategies as st
from oracle import TEXTBOOK
from playwright.sync_api import expect
from sequence_oracle import pattern, random_sequences

import teachkit as tk
from teachkit.data.sequences.matching import Matcher

GAPS = st.sampled_from([None, 1, 2])
DETOUR = [pattern("a b c"), pattern("a b c")]


@pytest.mark.parametrize("key", ["agrawal_srikant_1995_sequential", "prefixspan"])
def test_the_books(key):
    book, sequences = TEXTBOOK[key], getattr(tk.datasets, key)()
    assert list(sequences) == [tuple(map(frozenset, s)) for s in book["sequences"].values()]
    found = tk.gsp(sequences, min_count=book["min_count"]).patterns
    for kind, ours in {
        "patterns": found,
        "maximal": found.maximal(),
        "closed": found.closed(),
    }.items():
        entries = book["answers"][kind]
        assert dict(ours) == {tuple(map(frozenset, e["sequence"])): e["count"] for e in entries}
    assert len(found) == book["answers"]["n_patterns"]
    for item, number in book["answers"].get("patterns_by_first_item", {}).items():
        assert sum(min(each[0]) == item for each in found) == number


@given(random_sequences, st.integers(1, 3), GAPS, st.sampled_from([None, 1, 3]))
def test_patterns_and_rules_match_brute_force(data, least, gap, max_len):
    counts = brute.frequent(data, least, gap)
    counts = {p: n for p, n in counts.items() if sum(map(len, p)) <= (max_len or 99)}
    found = tk.gsp(data, min_count=least, max_gap=gap, max_len=max_len).patterns
    assert dict(found) == counts
    expected = {
        (p[:cut], p[cut:]): (
            n / len(data),
            float(share),
            float(share * len(data) / counts[p[cut:]]),
        )
        for p, n in counts.items()
        for cut in range(1, len(p))
        if (share := Fraction(n, counts[p[:cut]])) >= Fraction(2, 3)
    }
    rules = found.rules(2 / 3)
    assert {
        (r.antecedent, r.consequent): (r.support, r.confidence, r.lift) for r in rules
    } == expected
    assert [r.lift for r in rules] == sorted((r.lift for r in rules), reverse=True)


@pytest.mark.parametrize("reading", [False, True])
@given(random_sequences, st.integers(1, 3), GAPS)
def test_both_ways_of_counting_match_brute_force(reading, data, least, gap):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Matcher, "quick_to_read", lambda *_: reading)
        found = tk.gsp(data, min_count=least, max_gap=gap).patterns
    assert dict(found) == brute.frequent(data, least, gap)


@pytest.mark.parametrize("state", [gc.disable, gc.enable])
def test_a_refused_run_leaves_the_garbage_collector_as_it_was(state):
    state()
    with pytest.raises(tk.TooLargeError):
        tk.gsp(DETOUR, min_count=1, limit=1)
    assert gc.isenabled() == (state is gc.enable)


@given(random_sequences, st.integers(2, 3))
def test_maximal_and_closed_match_brute_force(data, least):
    counts, found = brute.frequent(data, least), tk.gsp(data, min_count=least).patterns
    inside = [(p, q) for q in counts for p in brute.followed(q) - {q}]
    assert set(found.maximal()) == counts.keys() - {p for p, _ in inside}
    assert set(found.closed()) == counts.keys() - {p for p, q in inside if counts[p] == counts[q]}


@pytest.mark.parametrize("seed", range(12))
def test_a_gap_in_time_matches_brute_force_in_any_row_order(seed):
    random = Random(seed)
    days = [sorted(random.sample(range(12), random.randint(1, 5))) for _ in range(8)]
    data = [[random.sample("abc", random.randint(1, 2)) for _ in each] for each in days]
    rows = [
        (who, pd.Timestamp("1969-12-28") + timedelta(day), item)
        for who in range(8)
        for day, visit in zip(days[who], data[who])
        for item in visit
    ]
    table = pd.DataFrame(
        random.sample(rows * 2, 2 * len(rows)), columns=["customer", "time", "item"]
    )
    gap = 1 + seed % 4
    found = tk.gsp(tk.Sequences.from_long(table), min_count=2, max_gap=timedelta(gap)).patterns
    assert dict(found) == brute.frequent(data, 2, gap, days)


@pytest.mark.parametrize("gap", [None, 1])
def test_many_customers_with_rare_items_match_brute_force(gap):
    random = Random(1)
    data = [[random.sample(range(60), random.randint(1, 2)) for _ in range(3)] for _ in range(3000)]
    assert dict(tk.gsp(data, min_count=3, max_gap=gap).patterns) == brute.frequent(data, 3, gap)


@given(
    random_sequences, GAPS, st.lists(st.sampled_from(["a", "b", "ab", "c"]), min_size=1, max_size=3)
)
def test_why_agrees_with_the_levels_and_the_counts(data, gap, words):
    data, asked = [*data, "abc"], pattern(" ".join(words))
    data = [[list(visit) for visit in visits] for visits in data]
    count = brute.frequent(data, 1, gap).get(asked, 0)
    why = tk.gsp(data, min_count=2, max_gap=gap).why(asked)
    assert (why.verdict == "frequent") == (count >= 2)
    assert f"{count} customer" in why.sentence


@given(random_sequences, GAPS)
def test_level_2_holds_every_pair_of_frequent_items_with_its_count(data, gap):
    counts = brute.frequent(data, 1, gap)
    items = sorted({item for each in counts for visit in each for item in visit})
    words = [f"{a} {b}" for a in items for b in items]
    words += [a + b for a in items for b in items if a < b]
    for level in tk.gsp(data, min_count=1, max_gap=gap, max_len=2).levels[1:]:
        assert level.candidates == {pattern(w): counts.get(pattern(w), 0) for w in words}
        assert len(level.candidates) == len(level.joined) == len(words)
        assert not any(pattern(w) in level.candidates for w in ("a", "a z", "a b c", "a bc"))


def test_under_a_gap_only_contiguous_subsequences_prune():
    trace = tk.gsp(DETOUR, min_count=2, max_gap=1)
    assert [trace.why(p).verdict for p in (["a", "c"], ["a", "b", "c"])] == ["dropped", "frequent"]
    assert "not contiguous" in "".join(map(repr, trace.steps))
    assert list(trace.patterns.maximal()) == [pattern("a b c")]


def test_the_record_of_a_level():
    trace = tk.gsp(tk.datasets.prefixspan(), min_count=3)
    trace = pickle.loads(pickle.dumps(trace))
    assert len(trace.level(2).joined) == 6 * 6 + 15
    assert trace.level(3).pruned == {
        pattern("b c b"): [pattern("b b")],
        pattern("d c b"): [pattern("d b")],
    }
    assert trace.why(list("dcb")).verdict == "pruned"
    assert "needs <{a} {d}> in L₂" in repr(trace.why(list("adc")))
    assert tk.gsp(DETOUR, 1.0, max_len=2).why(list("abc")).verdict == "beyond max_len"
    with pytest.raises(tk.InputError, match="levels 1 to 4"):
        trace.level(5)


def test_thresholds_are_exact():
    assert dict(tk.gsp([[["a"]]] * 7 + [[]] * 93, 0.07).patterns) == {pattern("a"): 7}
    [rule] = tk.gsp([pattern("a b")] * 5 + [pattern("a")], min_count=5).patterns.rules(5 / 6)
    assert repr(rule) == "<{a}>, then <{b}>: 83.3% (5/6)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "share of the customers"),
        ({"min_support": 2}, "min_count=2"),
        ({"min_support": 1}, "ambiguous"),
        ({"min_support": 0}, "everything frequent"),
        ({"min_support": float("nan")}, "must be a number"),
        ({"min_count": 1, "max_len": 0}, "max_len"),
        ({"min_count": 1, "max_gap": timedelta(1)}, "no dates"),
        *(
            ({"min_count": 1, "max_gap": g}, "next visit")
            for g in (0, 1.5, "7d", True, timedelta(0))
        ),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(tk.InputError, match=message):
        tk.gsp(DETOUR, **options)


def test_limits_refuse_and_name_a_max_len_that_works():
    wide = [[list(range(28))]] * 3
    with pytest.raises(tk.TooLargeError, match="max_len=3 stays"):
        tk.gsp(wide, 1.0, limit=10_000)
    assert len(tk.gsp(wide, 1.0, limit=10_000, max_len=3).patterns) == 28 + 378 + 3276
    assert frozenset(range(10)) in {p[0] for p in tk.gsp([[list(range(10))]] * 3, 1.0).patterns}
    with pytest.raises(tk.TooLargeError, match="max_len=200"):
        tk.gsp([[["a"]] * 2000], 1.0)
    with pytest.raises(tk.TooLargeError, match="5 rules"):
        tk.gsp(DETOUR, 1.0).patterns.rules(limit=4)


def test_the_limit_is_the_exact_number_joined():
    data = tk.datasets.prefixspan()
    joined = sum(len(level.joined) for level in tk.gsp(data, min_count=2).levels[1:])
    assert len(tk.gsp(data, min_count=2, limit=joined).patterns) == 53
    with pytest.raises(tk.TooLargeError):
        tk.gsp(data, min_count=2, limit=joined - 1)


def test_empty_results_say_why_and_still_work():
    trace = tk.gsp(DETOUR, min_count=3)
    for shown in (trace, trace.steps[-1], trace.patterns.maximal(), trace.patterns.rules(0.5)):
        assert "min_count=2 finds it" in repr(shown)
    assert (
        trace.patterns.where(min_len=2).to_frame().empty and trace.patterns.rules().to_frame().empty
    )
    assert "Every visit is empty" in repr(tk.gsp([[[]]], 1.0))
    patterns = tk.gsp(tk.datasets.agrawal_srikant_1995_sequential(), min_count=2).patterns
    assert "min_confidence=0.5 finds one" in repr(patterns.rules(0.9))
    assert "needs two visits" in repr(patterns.where(length=1).rules())
    with pytest.raises(tk.InputError, match=r"min_confidence=0\.8"):
        patterns.rules(80)


def test_selections_keep_the_full_counts():
    patterns = tk.gsp(tk.datasets.agrawal_srikant_1995_sequential(), min_count=2).patterns
    assert [rule.antecedent_count for rule in patterns.maximal().rules()] == [4, 4]
    assert list(patterns.where(containing=90, min_len=2)) == [({30}, {90})]
    assert patterns[[30, [40, 70]]] == 2 and [90, 30] not in patterns
    frame = patterns.rules().sort("lift", ascending=True).to_frame()
    assert frame["lift"].tolist() == [5 / 6, 5 / 6, 1.25, 1.25]


def test_every_format_and_step_keeps_text_as_text():
    trace = tk.gsp([[["<b>x</b>"], ["a_b & c%", 7]]] * 2, 1.0)
    for page in (trace, trace.patterns, trace.patterns.rules(), *trace.steps):
        assert "<b>" not in page.to_html()
    assert r"a\_b \& c\%" in trace.to_latex() and "| " in trace.to_markdown()


def test_the_output_does_not_depend_on_the_hash_seed(monkeypatch):
    code = "t = tk.gsp(tk.datasets.prefixspan(), 0.5); print(t.show(), t.steps, t.patterns.rules())"
    outputs = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command = [sys.executable, "-Xutf8", "-c", f"import teachkit as tk; {code}"]
        outputs.add(subprocess.check_output(command))
    assert len(outputs) == 1


def test_the_player(lab):
    trace = "tk.gsp(tk.datasets.prefixspan(), min_count=3)"
    page = lab.run("import teachkit as tk", f"tk.player({trace}, 'Level 3: prune')")
    for _ in range(3):
        page.get_by_role("button", name="Next ▶").click()
    expect(page.get_by_text("<{b} {c} {b}> is pruned without counting")).to_be_visible()
    page.locator(".widget-dropdown select").select_option("Level 3: count")
    expect(page.get_by_text("2 customers follow <{a} {b} {c}>")).to_be_visible()
