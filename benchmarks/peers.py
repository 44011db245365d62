"""teachkit beside other libraries: python -m benchmarks.peers [FOLDER]

A case that names a file is left out unless FOLDER holds it. A file has a basket a line, with
spaces between the items in .dat, and commas in .csv.
The peers are optional: pip install rusket pyarrow mlxtend efficient-apriori pyfim
"""

import argparse
import multiprocessing
import random
import sys
import time
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

import teachkit as tk
from benchmarks import libraries
from benchmarks.timing import best_times, print_table, traced_peak

STANDARD = {  # support, confidence
    "groceries": (0.001, 0.5),
    "chess.dat": (0.8, 0.9),
    "mushroom.dat": (0.25, 0.9),
    "retail.dat": (0.001, 0.5),
    "T10I4D100K.dat": (0.002, 0.5),
}
REAL = {
    "kosarak25k.dat": (0.003, 0.5),
    "online_retail.csv": (0.005, 0.5),
    "adult.csv": (0.01, 0.8),
    "bms_webview1.csv": (0.001, 0.5),
    "bms_webview2.csv": (0.002, 0.5),
    "browsing.csv": (0.0007, 0.5),
    "yelp_categories.csv": (0.0001, 0.5),
}
UNTUNED = {  # each at about the highest support that gives 2,000 rules
    "completejourney.csv": (0.002, 0.5),
    "msweb.csv": (0.001, 0.5),
    "plants.csv": (0.09, 0.5),
    "letter.csv": (0.02, 0.5),
    "epub.csv": (0.0004, 0.5),
}
OTHERS = {"accidents": (0.02, 0.8), "journeys": (0.005, 0.5), "long tail": (0.001, 0.3)}
CASES = STANDARD | REAL | UNTUNED | OTHERS
GROUPS = {"standard cases": STANDARD, "real files": REAL | UNTUNED, "untuned files": UNTUNED}
GROUPS["all cases"] = CASES
BUDGET = 1.5  # seconds: a job is repeated until it has had this long
WARM_UP = [["a", "b"], ["a", "b"], ["c"]], 0.5, 0.5  # run first, so that imports do not count
FAST = ("teachkit", "helped rusket")


def load(name, folder):
    """A case's baskets, as lists of strings."""
    if suffix := Path(name).suffix:
        separator = "," if suffix == ".csv" else None
        lines = (folder / name).read_text("utf-8").splitlines()
        return [[item.strip() for item in line.split(separator)] for line in lines]
    if name == "long tail":  # a seeded shop, whose n-th item sells 1/n as well as its first
        draw, items = random.Random(0), [f"item {n}" for n in range(50_000)]
        weights = list(accumulate(1 / n for n in range(1, len(items) + 1)))
        sizes = [draw.randint(1, 20) for _ in range(50_000)]
        return [sorted(set(draw.choices(items, cum_weights=weights, k=k))) for k in sizes]
    data = getattr(tk.datasets, name)()
    if name == "journeys":
        data = tk.Baskets.from_long(data, tid=["customer", "time"], item="item")
    if name == "accidents":
        data = tk.Baskets.from_table(data.loc[:, data.nunique() < 10])
    return [sorted(basket) for basket in data]


def as_set(side):
    return frozenset([side] if isinstance(side, str) else side)


def check_equal(ours, theirs, name):
    """Stop unless both tables hold the same rules with the same measures."""

    def measures(frame):
        sides = zip(map(as_set, frame["antecedents"]), map(as_set, frame["consequents"]))
        return dict(zip(sides, frame[["support", "confidence", "lift"]].to_numpy(float)))

    a, b = measures(ours), measures(theirs)
    same = len(ours) == len(theirs) and a.keys() == b.keys()
    if not (same and np.allclose(list(a.values()), [b[key] for key in a], rtol=1e-9)):
        sys.exit(f"{name} differs: {len(theirs):,} rules against teachkit's {len(ours):,}.")


def by_library(values):
    """The best value among each library's ways."""
    names = dict.fromkeys(way.split(":")[0] for way in values)
    return {n: min(v for way, v in values.items() if way.split(":")[0] == n) for n in names}


def checked_run(jobs, name, timer):
    """Run each job once, and compare it with teachkit. Gives the number of rules and the times."""
    ours, times, results = jobs["teachkit"](), {}, []
    for way, job in jobs.items():
        times |= timer({way: lambda job=job: results.append(job())}, repeats=1)
        if isinstance(theirs := results.pop(), pd.DataFrame):
            check_equal(ours, theirs, f"{way} on {name}")
    return len(ours), times


def race(ways, cases, folder, timer):
    """Print each library's time on each case, and how many times teachkit's that is."""
    rows, ratios = [], {}
    for mine in ways.values():
        mine(*WARM_UP)
    for name in cases:
        baskets = load(name, folder)
        jobs = {way: partial(mine, baskets, *CASES[name]) for way, mine in ways.items()}
        size, once = checked_run(jobs, name, timer)
        results = by_library(once | timer({way: jobs[way] for way in jobs if once[way] < BUDGET}))
        ratios[name] = [seconds / results["teachkit"] for seconds in results.values()]
        cells = [f"{s * 1000:,.0f} ms ({r:.2f}×)" for s, r in zip(results.values(), ratios[name])]
        rows.append([name, f"{size:,}", *cells])
    for title, group in GROUPS.items():
        if timed := [ratios[name] for name in cases if name in group]:
            means = [f"{geometric_mean(column):.2f}×" for column in zip(*timed)]
            rows.append([f"geometric mean, {title} ({len(timed)})", "", *means])
    print_table(["case", "rules", *results], rows)


def added_peak(way, name, folder):
    """The megabytes by which one run raises the peak resident size of a new process."""
    from resource import RUSAGE_SELF, getrusage

    mine, baskets = libraries.ALL_RULES[way], load(name, folder)
    mine(*WARM_UP)
    before = getrusage(RUSAGE_SELF).ru_maxrss
    mine(baskets, *CASES[name])
    return (getrusage(RUSAGE_SELF).ru_maxrss - before) / (1e6 if sys.platform == "darwin" else 1e3)


def memory(cases, folder):
    ways, rows = [way for way in libraries.ALL_RULES if way.startswith(FAST)], []
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        for name in cases:
            peaks = by_library({way: pool.apply(added_peak, (way, name, folder)) for way in ways})
            rows.append([name, *(f"{peak:,.0f} MB" for peak in peaks.values())])
    print_table(["case", *peaks], rows)


def scaling(cases, folder, timer):
    rows = []
    for name in cases:
        baskets = load(name, folder)
        jobs = {n: partial(libraries.teachkit, baskets * n, *CASES[name]) for n in (1, 10)}
        times, peaks = timer(jobs), {n: traced_peak(job) for n, job in jobs.items()}
        rows.append([name, f"{times[10] / times[1]:.1f}×", f"{peaks[10] / peaks[1]:.1f}×"])
    print_table(["case", "time", "memory"], rows)


def showing(timer):
    rules = tk.mine(tk.datasets.groceries(), min_count=4).rules()
    times = timer({f"{len(part):,}": part.to_html for part in (rules[:100], rules)})
    print_table(["rules", "time"], [[size, f"{s * 1000:.2f} ms"] for size, s in times.items()])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="holds the files")
    parser.add_argument("--quick", action="store_true", help="leave out the slow peers")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    clock, folder = time.process_time if options.cpu else time.perf_counter, options.folder
    timer = partial(best_times, clock=clock, budget=BUDGET)
    cases = [name for name in CASES if not Path(name).suffix or (folder / name).exists()]
    fast = {way: mine for way, mine in libraries.ALL_RULES.items() if way.startswith(FAST)}
    print("All rules\n")
    race(fast if options.quick else libraries.ALL_RULES, cases, folder, timer)
    print("One consequent\n")
    race(libraries.ONE_CONSEQUENT, cases, folder, timer)
    standard = [name for name in cases if name in STANDARD]
    if sys.platform != "win32":
        print("Peak memory added by one run\n")
        memory(standard, folder)
    print("Ten times the baskets\n")
    scaling(standard, folder, timer)
    print("Showing rules\n")
    showing(timer)


if __name__ == "__main__":
    main()
