"""The marking scheme for lists, which every topic shares.

Each right entry earns its share of the points, and each wrong one cancels a right one. An entry
with a wrong count, or one that is listed twice, earns half. Listing everything earns nothing.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from teachkit.classroom.marking.answers import Items, Kind
from teachkit.classroom.marking.feedback import Feedback, carried, right, wrong
from teachkit.classroom.marking.grammar import Entry
from teachkit.classroom.marking.mistakes import Diagnosis
from teachkit.classroom.marking.written_numbers import Number
from teachkit.display.words import plural
from teachkit.errors import InputError

Wanted = Mapping[Any, Any]  # each thing that a list should hold, with its count or None
Explain = Callable[[Any], Diagnosis | str | None]

MOST_REMARKS = 4  # more than this at once is no help
SCHEME = "In a list, each wrong entry cancels a right one. A slip is charged only once."


@dataclass(frozen=True)
class Comparison:
    """How a list differs from one version of the answer."""

    wanted: Wanted
    extras: list[Any]
    gaps: list[Any]
    flaws: dict[Any, Diagnosis]  # things that belong, but not as they are written
    flaw_cost: float

    @property
    def slips(self) -> int:
        return len(self.extras) + len(self.gaps) + len(self.flaws)

    @property
    def hits(self) -> int:
        return len(self.wanted) - len(self.gaps)

    @property
    def is_near(self) -> bool:
        """Whether something is right, and only one entry has to be added, removed or changed."""
        return self.hits > 0 and max(len(self.extras), len(self.gaps)) + len(self.flaws) == 1

    @property
    def credit(self) -> float:
        earned = self.hits - len(self.flaws) * self.flaw_cost - len(self.extras)
        return max(0, earned / len(self.wanted)) if self.wanted else 0


@dataclass
class ListMarker:
    """What a list should hold, and what to say when it does not."""

    kind: Kind
    items: Items
    wanted: Wanted
    size: int | None = None  # of each entry, if the question sets it
    total: int = 0  # the number of baskets, by which a count may be given as a share
    others: Sequence[tuple[Wanted, str]] = ()  # other right answers, each with a remark
    follows: Sequence[Wanted] = ()  # what the student's earlier slips lead to
    pool: Collection[Any] = ()  # all that there was to choose from
    needs_values: bool = False
    flaw_cost: float = 1 / 2  # of the share that an entry earns
    stands_alone: bool = False  # the problem has no other question, so one slip costs at most ¼
    extra: Explain = lambda thing: None  # why a thing does not belong
    missing: Explain = lambda thing: None  # a pointer to a missing thing, which does not name it
    flaw: Callable[[Entry, Any], Diagnosis | None] | None = None  # in place of `miscount`
    hint: str = ""
    praise: str = ""

    def read(self, answer: Any) -> list[Entry]:
        return self.kind.read(answer, self.items, self.size)

    def mark(self, answer: Any) -> Feedback:
        return self.judge(self.read(answer))

    def judge(self, given: Sequence[Entry], *remarks: Diagnosis) -> Feedback:
        """The feedback on some entries. If they are wrong, it ends with the `remarks`."""
        feedback = self.verdict(given, remarks)
        own = {entry.thing: self.count_in(entry) for entry in given}
        return feedback.changed(understood=self.kind.echo(given), given=own)

    def verdict(self, given: Sequence[Entry], remarks: Iterable[Diagnosis]) -> Feedback:
        verdicts = [(wanted, right(remark)) for wanted, remark in self.others]
        followed = [(wanted, carried()) for wanted in self.follows]
        # To follow one's own slip is likelier than to use another book's words.
        verdicts = [(self.wanted, right(self.praise)), *followed[:1], *verdicts, *followed[1:]]
        found = []
        for wanted, feedback in verdicts:
            found.append(self.compare(given, wanted))
            if not found[-1].slips:
                return feedback
        best = min(found, key=lambda each: (not each.hits, each.slips))
        credit = best.credit
        listed = {entry.thing for entry in given}
        if self.pool and len(best.extras) > 1 and listed.issuperset(self.pool):
            credit = 0
        if self.stands_alone and self.is_one_slip(best):
            credit = max(credit, 3 / 4)
        feedback = wrong(*self.remarks(best), *remarks, hint=self.hint, credit=credit)
        return feedback.changed(attempt=best.is_near or credit >= 1 / 2)

    def is_one_slip(self, found: Comparison) -> bool:
        """With nothing right, the one slip can only be to miss what is exactly on the minimum."""
        clues = (named("missing", self.missing(gap) or "") for gap in found.gaps)
        on_minimum = (clue.name == "strict_minimum" for clue in clues)
        return found.slips == 1 and (found.hits > 0 or any(on_minimum))

    def compare(self, given: Sequence[Entry], wanted: Wanted) -> Comparison:
        times = Counter(entry.thing for entry in given)
        flaws = {}
        for entry in given:
            if entry.thing in wanted and (flaw := self.flaw_in(entry, wanted[entry.thing])):
                flaws[entry.thing] = flaw
        for thing in times:
            if thing in wanted and times[thing] > 1:
                twice = Diagnosis("duplicate", f"{self.kind.write(thing)} is listed twice.")
                flaws.setdefault(thing, twice)
        extras = [thing for thing in times if thing not in wanted]
        gaps = [thing for thing in wanted if thing not in times]
        return Comparison(wanted, extras, gaps, flaws, self.flaw_cost)

    def flaw_in(self, entry: Entry, value: Any) -> Diagnosis | None:
        if self.needs_values and not entry.values:
            return Diagnosis("no_count", f"{self.kind.write(entry.thing)} needs its number.")
        return (self.flaw or self.miscount)(entry, value)

    def miscount(self, entry: Entry, count: int | None) -> Diagnosis | None:
        """What is wrong with the numbers beside an entry, if anything is."""
        written = self.kind.write(entry.thing)
        if isinstance(count, int) and not is_one_count(entry.values):
            raise InputError(f"Which number is the count of {written}? Give just that one.")
        for value in entry.values:
            if count is None or not self.is_count(value, count):
                return Diagnosis("miscount", f"The count of {written} is not {value.text}.")
        return None

    def is_count(self, value: Number, count: int) -> bool:
        if value.text.isdigit() or not self.total:
            return value.value == count
        return value.value == count > 1 or value.means(count / self.total)

    def count_in(self, entry: Entry) -> Any:
        """The count that the student gave an entry, for later questions to follow from."""
        if not entry.values:
            return None
        last = entry.values[-1]
        is_share = self.total and not last.text.isdigit() and last.value <= 1
        return round(last.value * self.total if is_share else last.value)

    def remarks(self, found: Comparison) -> list[Diagnosis]:
        """A remark on each of the first few faults, and one on what is missing."""
        faults = [*map(self.why_extra, found.extras), *found.flaws.values()]
        remarks = faults[:MOST_REMARKS]
        if rest := faults[MOST_REMARKS:]:
            remarks.append(Diagnosis(rest[0].name, f"That leaves {len(rest)} more to look at."))
        if found.gaps:
            gaps = f"You are missing {plural(len(found.gaps), self.kind.noun)}."
            true_gaps = [thing for thing in found.gaps if thing in self.wanted]
            clues = [named("missing", clue) for clue in map(self.missing, true_gaps) if clue]
            kept = [self.missing(x) for x in self.wanted if x not in found.gaps]
            clues = [c for c in clues if c.name != "strict_minimum" or c not in kept]
            remarks += [Diagnosis("missing", gaps), *list(dict.fromkeys(clues))[:MOST_REMARKS]]
        return remarks

    def why_extra(self, thing: Any) -> Diagnosis:
        written = self.kind.write(thing)
        if thing in self.wanted:
            return Diagnosis("extra", f"{written} does not follow from your earlier answers.")
        return named("extra", self.extra(thing) or f"{written} does not belong.")


def is_one_count(values: Sequence[Number]) -> bool:
    """Whether the numbers that are not shares are one whole number, unlike "customers 1 and 2"."""
    counts = {each.value for each in values if each.text.isdigit() or each.value > 1}
    return len(counts) <= 1 and all(count.denominator == 1 for count in counts)


def named(name: str, remark: Diagnosis | str) -> Diagnosis:
    """A remark under its own name, or else under this one."""
    return remark if isinstance(remark, Diagnosis) else Diagnosis(name, remark)
