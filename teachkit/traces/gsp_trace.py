"""`tk.gsp`, and the trace that it returns: the level-wise trace, worded for sequences."""

import gc
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from textwrap import shorten
from typing import Any

from teachkit.algorithms import gsp as algorithm
from teachkit.data import thresholds
from teachkit.data.sequences import Sequences, SequencesLike
from teachkit.data.sequences.gaps import Gap, check_gap, within
from teachkit.data.sequences.visits import (
    LONGEST,
    Pattern,
    length,
    pattern_name,
    split_last,
    subsequences,
    without_first,
)
from teachkit.display.blocks import Block, Callout, Heading, Table, Tag
from teachkit.display.page import ROWS
from teachkit.display.palette import ABSENT, GOOD
from teachkit.display.progress import progress
from teachkit.display.steps import Step
from teachkit.display.words import plural, sub
from teachkit.errors import TooLargeError, option
from teachkit.patterns.sequential import Patterns
from teachkit.traces.levelwise import LevelsTrace, Why
from teachkit.traces.levelwise.shown_level import ShownLevel
from teachkit.traces.mining import TRACE_LIMIT
from teachkit.traces.step_tables import step_rows


def gsp(
    sequences: SequencesLike,
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    max_gap: Gap = None,
    max_len: int | None = None,
    limit: int = TRACE_LIMIT,
) -> "GspTrace":
    """Run GSP and record every level. Support counts customers, and `max_len` counts items.

    `max_gap` is the longest wait between two visits of a pattern: a number of visits (1 is the
    next visit) or a timedelta. A run that would join more than `limit` patterns is refused.
    """
    data = sequences if isinstance(sequences, Sequences) else Sequences(sequences)
    least = thresholds.least_count(len(data), min_support, min_count, "customer")
    collecting = gc.isenabled()
    gc.disable()  # a trace keeps all that it makes, so looking for garbage only takes time
    try:
        with progress("Running GSP"):
            return GspTrace(data, least, max_gap, max_len, limit)
    finally:
        if collecting:
            gc.enable()


@dataclass(frozen=True, repr=False)
class GspLevel(ShownLevel[Pattern]):
    """A level of sequential patterns."""

    sequences: Sequences
    max_gap: Gap

    noun, part, unit = "pattern", "subsequence", "customers"
    kept = ShownLevel.frequent_table  # L_k, as deck 8 asks for it

    def name(self, pattern: Pattern) -> str:
        if self.labels:
            pattern = tuple(frozenset(map(self.labels.of.get, visit)) for visit in pattern)
        return pattern_name(pattern)

    def data_table(self) -> Table:
        cells = [
            [str(who), shorten(self.name(visits), 200, placeholder=" …")]
            for who, visits in islice(zip(self.sequences.customers, self.sequences), ROWS)
        ]
        title = plural(self.total, "customer")
        return Table(["customer", "visits"], cells, "ll", title, out_of=self.total)

    def tested(self, pattern: Pattern) -> list[Pattern]:
        return subsequences(pattern, contiguous=self.max_gap is not None)

    def lookup(self, part: Pattern, whole: Pattern) -> Tag:
        if part not in self.tested(whole):
            return Tag("not asked: not contiguous", ABSENT)
        return super().lookup(part, whole)

    def join_sentence(self, pattern: Pattern) -> str:
        a, b = self.parents[pattern]
        first, second, joined = map(pattern_name, (a, b, pattern))
        if self.k > 2:
            return (
                f"{first} without its first item and {second} without its last are both "
                f"{pattern_name(without_first(a))}, so they join into {joined}."
            )
        if a == b:
            return f"An item can come again, so {first} joins with itself into {joined}."
        if len(pattern) == 1:
            return f"{first} and {second} in one visit join into {joined}."
        return f"{first} and, in a later visit, {second} join into {joined}."

    def unpruned_sentence(self, pattern: Pattern) -> str:
        kind = "contiguous subsequence" if self.max_gap else "subsequence"
        return (
            f"Every {self.k - 1}-item {kind} of {pattern_name(pattern)} is in "
            f"{sub('L', self.k - 1)}, so it stays."
        )

    def count_sentence(self, pattern: Pattern) -> str:
        if (count := self.candidates[pattern]) == 1:
            return f"1 customer follows {pattern_name(pattern)}."
        return f"{count:,} customers follow {pattern_name(pattern)}."

    def prune_table(self, pattern: Pattern) -> Table:
        title = f"Inside {pattern_name(pattern)}"
        return self.lookup_table(subsequences(pattern), pattern, self.part, title)

    def count_table(self, pattern: Pattern) -> Table:
        return self.sequences.matches_table(pattern, self.max_gap)


class GspTrace(LevelsTrace[GspLevel]):
    """A run of GSP. `levels[0]` is `level(1)`."""

    whole_log = 60

    def __init__(
        self, sequences: Sequences, min_count: int, max_gap: Gap, max_len: int | None, limit: int
    ) -> None:
        self.sequences, self.min_count = sequences, min_count
        self.items = sequences.items
        self.max_gap = check_gap(max_gap)
        self.max_len = thresholds.check_max_len(max_len)
        self.limit = thresholds.whole(limit, "limit")
        self.advice = f"A short {option('max_gap')} also leaves fewer patterns to join."
        self.levels = list(self.limited(self.run()))

    def run(self) -> Iterator[GspLevel]:
        before: Mapping[Pattern, int] = {}
        data, gap = self.sequences, self.max_gap
        shown = partial(GspLevel, sequences=data, total=len(data), max_gap=gap)
        for level in algorithm.gsp(data, self.min_count, gap):
            yield shown(**vars(level), before=before, min_count=self.min_count)
            before = level.frequent
            if level.frequent and level.k == LONGEST:
                raise TooLargeError(
                    f"A pattern has reached {LONGEST} items, which is the limit. "
                    f"{option('max_len', LONGEST)} stays within it. You can also raise the support."
                )

    def join_size(self, level: GspLevel) -> int:
        if level.k == 1:
            return len(algorithm.join_items(level.frequent))
        stems = Counter(split_last(each)[0] for each in level.frequent)
        return sum(stems[without_first(each)] for each in level.frequent)

    @cached_property
    def patterns(self) -> Patterns:
        """The frequent patterns."""
        found = self.found()
        return Patterns(self.sequences, found, found, self.min_count, self.max_gap, self.max_len)

    def why(self, visits: Any) -> Why:
        """What became of any pattern, such as ["a", ["b", "c"]], and the evidence."""
        pattern = self.sequences.pattern(visits)
        count = self.sequences.count(pattern, self.max_gap)
        recount = f"Counting it anyway finds {plural(count, 'customer')}."
        return self.explain(pattern, length(pattern), recount)

    def why_never_joined(self, pattern: Pattern) -> str:
        parents = dict.fromkeys([split_last(pattern)[0], without_first(pattern)])
        lacking = self.levels[0].names(each for each in parents if each not in self.found())
        before = sub("L", length(pattern) - 1)
        return f"{pattern_name(pattern)} was never joined: it needs {lacking} in {before}."

    def goal(self) -> str:
        return (
            f"A pattern is frequent if at least {self.min_count:,} of the "
            f"{plural(len(self.sequences), 'customer')} follow it{within(self.max_gap)}."
        )

    def outcome(self) -> str:
        if not self.patterns:
            return f"No frequent patterns. {self.patterns.why_empty()}"
        last, found = self.levels[-1], f"Found {plural(len(self.patterns), 'frequent pattern')}."
        if last.frequent:
            return f"GSP stops because of {option('max_len', last.k)}. {found}"
        return f"GSP stops because {sub('L', last.k)} is empty. {found}"

    def tell(self) -> list[Step]:
        def result() -> list[Block]:
            return self.patterns.blocks(step_rows(len(self.sequences))) if self.patterns else []

        return [
            Step("Start", self.goal(), self.sequences.blocks),
            *(move.step() for level in self.levels for move in level.moves()),
            Step("End", self.outcome(), result),
        ]

    def blocks(self, rows: int | None = ROWS) -> list[Block]:
        data = self.sequences.blocks() if len(self.sequences) <= ROWS else []
        log = self.levels_log(data, rows)
        return [Heading("GSP"), self.goal(), *log, Callout(self.outcome(), GOOD)]
