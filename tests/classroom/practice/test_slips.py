"""A student makes one slip, and then works on rightly. The working here uses no teachkit."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import hashing_scripts
import oracle
import pytest
import sequence_oracle
from student_scripts import DIFFICULTIES, problems, share

import teachkit as tk
from teachkit.display.page import Page

PAPER = oracle.sets("ABC ABD ACD ABC BE")
each_difficulty = pytest.mark.parametrize("difficulty", DIFFICULTIES)


def apriori_script(problem, miscounted=None, by=0):
    """Apriori by hand, with one candidate's count out."""
    baskets, script = list(problem.baskets), {}
    joined, kept = [frozenset([item]) for item in problem.items], {}
    for k in range(1, 5):
        pruned = [s for s in joined if k > 1 and any(s - {item} not in kept for item in s)]
        counts = {s: oracle.count(baskets, s) + by * (s == miscounted) for s in joined}
        counted = {s: n for s, n in counts.items() if s not in pruned}
        kept = {s: n for s, n in counted.items() if n >= problem.min_count}
        script |= {f"pruned{k}": pruned, f"C{k}": counted, f"L{k}": kept}
        pairs = combinations(sorted(map(sorted, kept)), 2)
        joined = [frozenset(a + b) for a, b in pairs if a[:-1] == b[:-1]]
    return {q.key: script[q.key] for q in problem.asked() if q.key in script}


def apriori_slips(problem):
    for key in ("C1", "C2", "C3"):
        for itemset, count in apriori_script(problem)[key].items():
            if count in (problem.min_count, problem.min_count - 1):
                yield apriori_script(problem, itemset, 1 if count < problem.min_count else -1)


def fp_script(problem, baskets, order):
    def nodes(paths):
        return dict(Counter(path[:n] for path in paths for n in range(1, len(path) + 1)))

    paths = [tuple(item for item in order if item in basket) for basket in baskets]
    above = [path[: path.index(problem.item)] for path in paths if problem.item in path]
    found = oracle.frequent(list(map(frozenset, above)), problem.min_count)
    kept = [tuple(item for item in path if frozenset([item]) in found) for path in above]
    base = dict(Counter(filter(None, above)))
    itemsets = {each | {problem.item}: n for each, n in found.items()}
    steps = order, nodes(paths), base, nodes(kept), itemsets
    return dict(zip(["order", "tree", "base", "conditional", "itemsets"], steps))


def fp_slips(problem):
    baskets, order = list(problem.baskets), problem.trace.order
    for place in range(len(order) - 1):
        swapped = [*order[:place], order[place + 1], order[place], *order[place + 2 :]]
        yield fp_script(problem, baskets, swapped)
    for row, basket in enumerate(baskets):
        if basket & set(order):  # a basket is skipped
            yield fp_script(problem, baskets[:row] + baskets[row + 1 :], order)


def closed_slips(problem):
    found = oracle.frequent(list(problem.baskets), problem.min_count)
    closed = {s for s in found if not any(s < t and found[s] == found[t] for t in found)}
    for slip in found:
        own = closed ^ {slip}
        yield {"closed": list(own), "maximal": [s for s in own if not any(s < t for t in own)]}


def rules_slips(problem):
    rules = oracle.rules(list(problem.baskets), problem.min_count)
    rules = {r: m[1] for r, m in rules.items() if problem.itemset in (None, r[0] | r[1])}
    strong = {rule for rule in rules if rules[rule] >= Fraction(str(problem.min_confidence))}
    return ({"rules": list(strong ^ {slip})} for slip in rules if strong != {slip})


def measures_script(problem, both, x, y):
    total = problem.rule.total
    lift = Fraction(both * total, x * y)
    values = Fraction(both, total), Fraction(both, x), lift, Fraction(both, y), lift
    meaning = "c" if lift > 1 else "d" if lift < 1 else "e"
    return dict(zip((q.key for q in problem.asked()), [*values, meaning]))


def measures_slips(problem):
    both, x, y = problem.rule.count, problem.rule.antecedent_count, problem.rule.consequent_count
    for by in (-1, 1):
        for counts in ((both + by, x, y), (both, x + by, y), (both, x, y + by)):
            if counts[0] <= min(counts):
                yield measures_script(problem, *counts)


def sequences_slips(problem):
    """One frequent item or pair is missed, and so is whatever needs it."""
    gap = problem.trace.max_gap
    found = sequence_oracle.frequent(list(problem.sequences), 2, gap)

    def parts(pattern):
        for place, visit in enumerate(pattern):
            if len(visit) > 1 or not gap or place in (0, len(pattern) - 1):
                for item in visit:
                    shorter = (*pattern[:place], visit - {item}, *pattern[place + 1 :])
                    yield tuple(filter(None, shorter))

    def size(pattern):
        return sum(map(len, pattern))

    for missed in (each for each in found if size(each) < 3):
        ones = [p for p in found if size(p) == 1 and p != missed]
        twos = [p for p in found if size(p) == 2 and p != missed]
        twos = [p for p in twos if all(part in ones for part in parts(p))]
        threes = [p for p in problem.trace.level(3).candidates if set(parts(p)) <= set(twos)]
        yield {"L1": ones, "L2": twos, "C3": threes, "L3": [p for p in threes if p in found]}


SLIPS = {
    "apriori": apriori_slips,
    "closed": closed_slips,
    "fp_growth": fp_slips,
    "hash_tree": hashing_scripts.tree_slips,
    "measures": measures_slips,
    "negative_border": hashing_scripts.border_slips,
    "pcy": hashing_scripts.pcy_slips,
    "rules": rules_slips,
    "sequences": sequences_slips,
}


@each_difficulty
@pytest.mark.parametrize("topic", SLIPS)
def test_one_slip_carried_through_earns_three_quarters(topic, difficulty):
    for problem in problems(topic, difficulty):
        for script in SLIPS[topic](problem):
            assert 0.75 <= share(problem, script) < 1, problem.grade(script)


@each_difficulty
def test_rounding_on_the_way_costs_nothing(difficulty):
    for problem in problems("measures", difficulty, 30):
        both, x, y, total = problem.rule.counts
        for places in (2, 3):
            support, confidence, left, right = (
                round(each, places) for each in (both / total, both / x, x / total, y / total)
            )
            for lift in (confidence / right, support / (left * right), confidence * total / y):
                feedback = problem.check(
                    confidence=round(support / left, places), lift=round(lift, places)
                )
                assert feedback.correct, feedback
    assert tk.practice("measures", 0, "easy").check(confidence=0.67, lift=1.34).correct


def test_seven_of_eight_pairs_earn_most_and_all_pairs_nothing():
    pairs = oracle.sets("AB AC AD AE BC BD BE CD")
    problem = tk.practice("apriori", baskets=pairs, min_count=1)
    feedback = problem.check(L2=pairs[:7])
    assert feedback.status == "partly" and (feedback.points, feedback.out_of) == (2.62, 3)
    assert problem.check(L2=list(combinations("ABCDE", 2))).points == 0


def test_a_teachers_weights_are_printed_and_used():
    problem = tk.practice("closed", baskets=PAPER, min_count=2, weights={"maximal": 10})
    assert "maximal? [10]" in repr(Page(problem.exam())) and "Points in all: 13" in repr(problem)
    feedback = problem.check(closed=..., maximal="ABC")  # AD is maximal too
    assert (feedback.points, feedback.out_of) == (5, 13)
    for weights in ({"L2": 1}, {"closed": -1}, {"closed": "2"}, [1, 2]):
        with pytest.raises(tk.InputError):
            tk.practice("closed", weights=weights)


def test_one_question_runs_from_itemsets_to_rules_to_lift():
    problem = tk.practice("apriori", baskets=PAPER, min_count=2, min_confidence=0.7)
    rules = oracle.rules(PAPER, 2, Fraction(7, 10))
    lifts = {rule: round(float(measures[2]), 2) for rule, measures in rules.items()}
    script = apriori_script(problem) | {"rules": list(rules), "lifts": lifts}
    assert share(problem, script) == 1 and "70%" in repr(problem)
    assert problem.check(lifts=list(rules)).points == 0
    assert repr(tk.practice("apriori", **problem.data())) == repr(problem)
    assert f"{len(rules)} strong rules" in repr(problem.solution)

    without_ad = {rule: lift for rule, lift in lifts.items() if "D" not in rule[0] | rule[1]}
    script = apriori_script(problem, frozenset("AD"), -1)
    marks = problem.grade(script | {"rules": list(without_ad), "lifts": without_ad})
    assert [key for key, each in marks.items() if each.points < each.out_of] == ["C2"]


def test_a_measures_problem_from_counts():
    rule = tk.Rule.from_counts("game", "video", both=4000, x=6000, y=7500, total=10_000)
    problem = tk.practice("measures", rule=rule)
    assert "3,500" in repr(problem) and "0.89" not in repr(problem)
    assert share(problem, measures_script(problem, 4000, 6000, 7500)) == 1
    assert problem.check(confidence="4,000/7,500").mistakes == ["reversed_confidence"]
    assert repr(tk.practice("measures", **problem.data())) == repr(problem)


def test_everything_that_is_written_is_judged():
    problem = tk.practice("apriori", baskets=PAPER, min_count=2)
    for key, answer, mistake in [
        ("L2", ["AB: 99", "AC: 99", "AD: 99", "BC: 99"], "miscount"),
        ("L2", "AB, AC:9, AC:3, AD, BC", "miscount"),
        ("L2", "AB, AC, CA, AD, BC", "duplicate"),
        ("L2", "AB: 60%, AC: 50%, AD, BC", "miscount"),
        ("L3", ["AB, AC, BC"], "wrong_size"),
        ("pruned3", "ABD: 1, ACD: 1", "not_pruned"),
        ("pruned3", "ABD (AB), ACD (CD)", "wrong_reason"),
    ]:
        feedback = problem.check(**{key: answer})
        assert not feedback.correct and mistake in feedback.mistakes
    assert problem.check(L2="AB: 60%, AC: 3/5, AD: 0.4, BC", pruned3="ABD (BD), ACD (CD)").correct
    assert problem.check(L2="b,a c,a").understood == "{A, B}, {A, C}"


def test_a_conditional_tree_may_be_sorted_again():
    baskets = oracle.sets("A A A A ABZ BZ BZ AZ B")  # A leads in the tree, and B in Z's base
    problem = tk.practice("fp_growth", baskets=baskets, min_count=2, item="Z")
    assert problem.check(conditional="A:2, AB:1, B:2").correct
    assert problem.check(conditional="B:3, BA:1, A:1").correct
    assert not problem.check(conditional="A:2, BA:1, B:2").correct
    chain = tk.practice("fp_growth", baskets=oracle.sets("ABZ ABZ"), min_count=2)
    assert chain.check(conditional="<A:2, B:2>", base="Z: {AB: 2}").correct
    assert chain.check(conditional="A:2, B:2").status == "unclear"


FORGOT_BG = {"L2": "AB, AF, AG, EF, EG, FG", "pruned3": "ABF, ABG", "C3": "AFG, EFG"}
NINE = oracle.sets("BEFG AB AEFG AF CG CDG ABEFG ABDG AFG")


def test_a_slip_that_looks_like_another_books_words_is_followed():
    marks = tk.practice("apriori", baskets=NINE, min_count=3).grade(FORGOT_BG)
    assert [marks[key].points == marks[key].out_of for key in FORGOT_BG] == [False, True, True]
    assert "Some books" not in str(marks["pruned3"])


def test_one_who_keeps_some_on_the_minimum_is_not_said_to_drop_them():
    problem = tk.practice("apriori", baskets=NINE, min_count=3)
    above = [each for each, n in oracle.frequent(NINE, 4).items() if len(each) == 2]
    assert "strict_minimum" in problem.check(L2=above).mistakes
    assert "strict_minimum" not in problem.check(L2=FORGOT_BG["L2"]).mistakes
