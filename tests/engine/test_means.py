from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import oracle
import pandas as pd
import pytest
from scipy.stats import t as student
from scipy.stats import ttest_ind

import teachkit as tk
from teachkit.engine.mine_means import t_tails

SMALL = pd.DataFrame({"sex": list("FFFMMM"), "income": [2200, 2300, 2400, 3000, 3100, None]})


def noise(seed, rows, columns, target):
    random = np.random.RandomState(seed)
    table = pd.DataFrame(random.choice(list("xyz"), (rows, len(columns))), columns=list(columns))
    return table.assign(t=target(random, rows))


@pytest.mark.parametrize("seed", range(8))
def test_groups_means_and_tests_match_brute_force(seed):
    table = noise(seed, 40, "abc", lambda random, n: random.normal(1e6 * (seed % 2), 5, n))
    table = table.mask(np.random.RandomState(seed).rand(40, 4) < 0.1)
    known = table.dropna(subset="t")
    rows = [{f"{c}={row[c]}" for c in "abc" if pd.notna(row[c])} for _, row in known.iterrows()]
    groups, rules = oracle.frequent(rows, 3), tk.mean_rules(table, "t", min_count=3)
    assert {rule.antecedent: rule.count for rule in rules} == groups
    for rule in rules:
        inside = np.array([rule.antecedent <= row for row in rows])
        a, b = known["t"][inside], known["t"][~inside]
        p = max(ttest_ind(a, b, equal_var=same).pvalue for same in (True, False))
        assert (rule.mean, rule.overall_mean) == pytest.approx(
            (a.mean(), known["t"].mean()), rel=1e-12
        )
        assert (rule.p_value, rule.corrected_p) == pytest.approx((p, min(1, p * len(groups))))
    sizes = [abs(rule.difference) for rule in rules]
    assert sizes == sorted(sizes, reverse=True)


@pytest.mark.parametrize("freedom", [1, 1.37, 2, 9.5, 38, 1e3, 1e7])
def test_the_tails_of_t_match_scipy(freedom):
    t = np.array([0, *np.geomspace(1e-6, 1e8, 400), np.inf])
    assert t_tails(t**2, freedom) == pytest.approx(2 * student.sf(t, freedom), 1e-9, 1e-300)


@pytest.mark.parametrize(
    "target",
    [
        lambda random, n: random.normal(size=n),
        lambda random, n: random.lognormal(0, 1.5, n) * (random.rand(n) < 0.3),
    ],
    ids=["normal", "skewed"],
)
def test_noise_gives_no_significant_rule_in_95_of_100_runs(target):
    runs = (tk.mean_rules(noise(seed, 200, "abcd", target), "t", 0.05) for seed in range(100))
    assert sum(bool(rules.significant()) for rules in runs) <= 5


def test_a_rule_says_its_size_both_means_and_its_test():
    rules = tk.mean_rules(SMALL, "income", 0.4)
    assert repr(rules[1]).startswith("{sex=F} ⇒ mean income 2,300 in 3 of 5 rows (overall 2,600; ")
    assert "1 row with no income" in repr(rules)
    assert rules.to_frame()["difference"].tolist() == [450, -300]
    assert [rule.mean for rule in rules.where(min_count=3)] == [2300]
    assert "3,050" in rules.picture().blocks()[0].svg


def test_a_perfect_split_is_significant_only_with_enough_rows():
    table = pd.DataFrame({"a": list("xxyy"), "t": [1e30, 1e30, 0, 0]})
    assert [rule.corrected_p for rule in tk.mean_rules(table, "t", 0.5)] == [1 / 3] * 2
    assert "2 mean rules" in repr(tk.mean_rules(pd.concat([table] * 3), "t", 0.5).significant())


def test_what_cannot_be_tested_has_p_1():
    table = pd.DataFrame({"all": "x", "one": list("abbb"), "flat": 0.1, "yes": [True, False] * 2})
    for target in ("flat", "yes"):
        rules = tk.mean_rules(table[["all", "one", target]], target, min_count=1)
        assert {rule.p_value for rule in rules} == {1}
        assert "Chance could explain" in repr(rules.significant().picture())


def test_empty_results_and_exact_thresholds():
    table = pd.DataFrame({"a": ["x"] * 7 + [None] * 93, "t": range(100)})
    assert [rule.mean for rule in tk.mean_rules(table, "t", 0.07)] == [3]
    empty = tk.mean_rules(table, "t", 0.08).significant().sort("mean")
    assert "min_count=7 finds it" in repr(empty) and empty.to_frame().empty


def test_numbers_are_cut_into_thirds_unless_bins_are_given():
    table = tk.datasets.insurance()[["age", "income"]].dropna()
    assert "Cut into thirds: age." in repr(tk.mean_rules(table, "income", 0.05))
    young = tk.mean_rules(table, "income", 0.01, bins={"age": [0, 30, 99]})[0]
    assert young.mean == pytest.approx(table.query("age <= 30")["income"].mean())


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (SMALL, {"target": "incme"}, "Did you mean 'income'"),
        (SMALL, {"target": "sex"}, "must contain only numbers"),
        (SMALL, {"min_support": 5}, "min_count=5"),
        (SMALL, {"bins": {"income": [0, 1]}}, "not binned"),
        (SMALL, {"limit": 1}, "limit"),
        (SMALL.assign(income=np.inf), {}, "infinite"),
        (SMALL.assign(income=None), {}, "needs some numbers"),
        ([[1]], {}, "DataFrame"),
    ],
)
def test_bad_input(table, options, message):
    with pytest.raises(tk.InputError, match=message):
        tk.mean_rules(table, **{"target": "income", "min_support": 0.1, **options})


def test_the_quantitative_example():
    book = oracle.TEXTBOOK["srikant_agrawal_1996_quantitative"]
    people = tk.datasets.srikant_agrawal_1996_quantitative()
    assert [{"id": int(tid), **row} for tid, row in people.iterrows()] == book["records"]
    parts = {"Age": book["age_intervals"], "NumCars": [(n, n) for n in range(3)]}
    ranges = [(c, a[0], b[1]) for c in parts for a, b in combinations_with_replacement(parts[c], 2)]
    baskets = [
        [f"Married={row['Married']}", *(f"{c}={a}..{b}" for c, a, b in ranges if a <= row[c] <= b)]
        for _, row in people.iterrows()
    ]
    found, answers = tk.mine(baskets, min_count=book["min_count"]), book["answers"]
    singles = {frozenset(each["items"]): each["count"] for each in answers["frequent_items"]}
    assert dict(found.where(length=1)) == singles
    for each in answers["rules"]:
        [rule] = found.rules(0.5).where(antecedent=each["lhs"], consequent=each["rhs"])
        assert (rule.count, rule.lift) == (each["count"], float(Fraction(each["lift"])))
