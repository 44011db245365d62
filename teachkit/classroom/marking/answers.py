"""The kinds of answer, and how each is read. What is not clear raises an InputError that asks."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from teachkit.classroom.marking.grammar import (
    Entry,
    Phrase,
    entries,
    flat,
    items_in,
    joints,
    kinds,
    one_set,
)
from teachkit.classroom.marking.handwriting import standard
from teachkit.classroom.marking.tokens import (
    ARROW,
    END,
    LONGEST,
    SIGNS,
    Token,
    Tokeniser,
    is_collection,
    tidied,
)
from teachkit.classroom.marking.vocabulary import NO_ANSWER
from teachkit.classroom.marking.written_numbers import read_number
from teachkit.data.items import Item, Itemset, name
from teachkit.data.sequences.visits import Pattern, pattern_name
from teachkit.display.words import listing
from teachkit.errors import InputError
from teachkit.patterns.rule import arrow

Items = Collection[Item]
Sides = tuple[Itemset, Itemset]  # a rule's antecedent and consequent
Path = tuple[Item, ...]


@dataclass(frozen=True)
class Kind:
    """A kind of list. `read` takes the answer, the known items, and any set size of entry."""

    noun: str
    form: str  # how to type one, with items that no drawn problem has
    read: Callable[[Any, Items, int | None], list[Entry]]
    write: Callable[[Any], str]

    def written(self, found: Mapping[Any, Any]) -> str:
        """Some things, each with its value or None, as a student could type them."""
        texts = (self.write(x) if n is None else f"{self.write(x)}: {n}" for x, n in found.items())
        return ", ".join(texts) or "none"

    def echo(self, found: Sequence[Entry]) -> str:
        """The entries, as they were understood."""
        values = (" = ".join(value.text for value in entry.values) or None for entry in found)
        texts = (self.written({entry.thing: text}) for entry, text in zip(found, values))
        return ", ".join(texts) or "none"


def is_blank(answer: Any) -> bool:
    """Whether the answer is still `...`, None, an empty box or "I don't know"."""
    if isinstance(answer, list | tuple | set):
        return bool(answer) and all(part is ... for part in answer)
    if isinstance(answer, str):
        return bool(re.fullmatch(NO_ANSWER, standard(answer).strip(". \n"), re.IGNORECASE))
    return answer is ... or answer is None


def apart(tokens: Sequence[Token]) -> list[Token]:
    """The tokens, with an end wherever a set touches its neighbour: {A, B}{A, C}."""
    found = list(tokens[:1])
    for before, token in pairwise(tokens):
        if {before.kind, token.kind} in ({"set"}, {"set", "item"}):
            found.append(END)
        found.append(token)
    return found


def singles(tokens: Sequence[Token]) -> list[Item]:
    """The items of a list of one-item entries that is written as one set: {A, B, C} or ABC."""
    only = [kind for kind in kinds(tokens) if kind != "bond"]
    return items_in(tokens) if only == ["set"] or set(only) == {"item"} else []


def has_repeats(found: Sequence[Entry]) -> bool:
    return len({entry.thing for entry in found}) < len(found)


def itemset_of(phrase: Phrase) -> Itemset | None:
    items = one_set(phrase.tokens)
    return frozenset(items) if items and len(phrase.sides()) == 1 else None


def read_itemsets(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """ "AB, AC", "{milk, bread}: 2", a list of sets, or a mapping from itemsets to counts."""
    tokens = apart(flat(Tokeniser(items).tokens(answer)))
    if size == 1 and singles(tokens):
        return [Entry(frozenset([item])) for item in singles(tokens)]
    found = entries(tokens, itemset_of, name, ITEMSETS.form, [size] if size else [])
    loose_items = len(found) > 1 and not joints(tokens) & {"set", "touch", "end", "value"}
    too_short = size > 1 if size else has_repeats(found)
    if loose_items and too_short and all(len(entry.thing) == 1 for entry in found):
        raise InputError(f"Which of these items belong together? {ITEMSETS.form}")
    return found


def read_itemset(answer: Any, items: Items) -> Itemset:
    """Just one itemset: "AB", "milk, bread" or a set."""
    found = one_set(flat(Tokeniser(items).tokens(answer)))
    if not found:
        raise InputError("Give one itemset, as in {X, Y}.")
    return frozenset(found)


def read_pruned(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """Itemsets, each perhaps followed by the subsets that rule it out: "ACE (CE), ACF (CF)"."""
    tokens = apart(flat(Tokeniser(items, reasons=True).tokens(answer)))
    tokens = [END if token.kind == "arrow" else token for token in tokens]
    found: list[Entry] = []
    for entry in entries(tokens, itemset_of, name, ITEMSETS.form, [size, size - 1] if size else []):
        if owners := [place for place, each in enumerate(found) if entry.thing < each.thing]:
            owner = found[owners[-1]]
            found[owners[-1]] = owner._replace(reasons=(*owner.reasons, entry.thing))
        else:
            found.append(entry)
    return found


def tokens_of_each(
    answer: Any, items: Items, one: Callable[[Tokeniser, Any], list[Token]]
) -> list[Token]:
    """The tokens of a text, or of a Python collection whose members `one` reads."""
    reader = Tokeniser(items)
    if not is_collection(answer):
        return reader.tokens(answer)
    tokens = []
    for member in answer:
        value = reader.beside(answer[member]) if isinstance(answer, Mapping) else []
        tokens += [*one(reader, member), *value, END]
    return tokens


def rule_tokens(reader: Tokeniser, rule: Any) -> list[Token]:
    if isinstance(rule, list | tuple) and len(rule) == 2:
        return [*reader.part([rule[0]]), ARROW, *reader.part([rule[1]])]
    return reader.tokens(rule)


def with_rule_ends(tokens: list[Token]) -> list[Token]:
    """The tokens, with an end between two arrows wherever only one sign can be it.

    A sign that stands alone between two arrows shows how this student parts rules.
    """
    arrows = [place for place, token in enumerate(tokens) if token.kind == "arrow"]
    gaps = [
        [place for place in range(start, stop) if tokens[place].kind in SIGNS]
        for start, stop in pairwise(arrows)
    ]
    parting = {tokens[gap[0]].kind for gap in gaps if len(gap) == 1}
    ends = set()
    for gap in gaps:
        likely = [place for place in gap if tokens[place].kind in parting]
        strongest = max((SIGNS[tokens[place].kind] for place in gap), default=0)
        if len(likely) == 1 and SIGNS[tokens[likely[0]].kind] == strongest:
            ends.add(likely[0])
    return [END if place in ends else token for place, token in enumerate(tokens)]


def rule_of(phrase: Phrase) -> Sides | None:
    sides = [frozenset(one_set(side) or ()) for side in phrase.sides()]
    return (sides[0], sides[1]) if len(sides) == 2 and all(sides) else None


def read_rules(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """ "BC -> E, CE -> B (75%)", or a list of such texts, of Rules, or of pairs of sides."""
    tokens = apart(flat(tokens_of_each(answer, items, rule_tokens)))
    if "arrow" not in kinds(tokens):
        tokens = [ARROW if token.kind == "dash" else token for token in tokens]
    found = entries(with_rule_ends(tokens), rule_of, RULES.write, RULES.form)
    if any(entry.thing[0] & entry.thing[1] for entry in found):
        raise InputError(f"No item can be on both sides of a rule. {RULES.form}")
    return found


def path_name(path: Path) -> str:
    return " → ".join(name([item])[1:-1] for item in path)


def path_of(phrase: Phrase) -> Path | None:
    whole = all(map(one_set, phrase.sides())) and len(set(phrase.items)) == len(phrase.items)
    return tuple(phrase.items) if whole else None


def read_paths(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """ "BA: 2" or "B -> A: 2", from the root down. A Python set takes the order of `items`."""
    tokens = Tokeniser(items).tokens(answer)
    if has_branches(tokens):
        raise InputError(f"Which count is the whole path's? {PATHS.form}")
    return paths_in(tokens)


def paths_in(tokens: Sequence[Token]) -> list[Entry]:
    return entries(apart(flat(tokens)), path_of, path_name, PATHS.form)


def read_nodes(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """A tree: its paths, or its branches, as in "B:4 -> A:2", "<B:4, A:2>" and "B:4 (A:2, C:1)"."""
    if isinstance(answer, str) and len(answer) <= LONGEST:
        answer = outline_as_branches(answer, items)
    tokens = below_root(Tokeniser(items).tokens(answer))
    if has_branches(tokens):
        nodes = list(branch_nodes(tokens, ()))
        if {entry.thing[-1] for entry in nodes if entry.thing} == set(items_in(flat(tokens))):
            return list(dict.fromkeys(nodes))  # two branches may start with the same nodes
        raise InputError(f"Each node needs its count. {PATHS.form}")
    found = paths_in(tokens)
    paths = [entry.thing for entry in found]
    if all(len(path) == 1 for path in paths) and 1 < len(set(paths)) < len(paths):
        raise InputError(f"Which node is under which? {PATHS.form}")
    return found


def outline_as_branches(text: str, items: Items) -> str:
    """An indented tree, with one node on each line, as a whole branch on each line."""
    lines = [line for line in text.expandtabs().splitlines() if re.search(r"\w", line)]
    reader, branches = Tokeniser(items), []
    above: list[tuple[int, str]] = []  # the indent and the text of each node on this branch
    for line in lines:
        node = re.sub(r"^[\s│├└─|+-]*", "", line)
        if kinds(reader.split(reader.fold(standard(node)))).count("item") > 1:
            return text
        indent = len(line) - len(node)
        above = [*(each for each in above if each[0] < indent), (indent, node)]
        branches.append(" -> ".join(node for _, node in above))
    return "\n".join(branches) or text


def below_root(tokens: list[Token]) -> list[Token]:
    """What "root (B:4, A:1)" holds in its brackets: the root's children, and not one branch."""
    match [token for token in tokens if token.kind != "space"]:
        case [Token("end") | Token("group", []), Token("group", children, "(" | "[")]:
            return list(children)
    return tokens


def has_branches(tokens: Sequence[Token]) -> bool:
    """Whether some node is written as the child of a node that has a count."""
    parts = [token for token in tokens if token.kind != "space"]
    for before, token in zip([END, *parts], parts):
        counts = kinds(flat(token.content)).count("value") if token.kind == "group" else 0
        has_nodes = counts > 0 and bool(items_in(flat(token.content)))
        if is_count(before) and token.kind in ("arrow", "dash"):
            return True
        if has_nodes and (before.kind == "value" or has_branches(token.content)):
            return True
        if counts > 1 and token.bracket != "{" and counts == len(items_in(flat(token.content))):
            return True
    return False


def is_count(token: Token) -> bool:
    return token.kind == "value" or (
        token.kind == "group" and kinds(flat(token.content)) == ["value"]
    )


def branch_nodes(tokens: Sequence[Token], above: Path, chain: bool = False) -> Iterator[Entry]:
    """Each node under `above`. In a `chain`, a comma leads down and not to the next branch."""
    path, before = above, END
    for token in tidied([flat([each])[0] if is_count(each) else each for each in tokens]):
        if token.kind == "item":
            path = (*path, token.content)
        elif token.kind == "value":
            yield Entry(path, (token.content,))
        elif token.kind == "group":
            children = before.kind == "value"
            start = path if children else above
            yield from branch_nodes(token.content, start, not children and token.bracket != "{")
        elif token.kind in ("comma", "tight comma", "end") and not chain:
            path = above
        if token.kind != "space":
            before = token


def read_order(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """Items, one after another, perhaps with counts: "B, A, C", "BAC" or "B:4 > A:3"."""
    found: list[Entry] = []
    for token in flat(Tokeniser(items).tokens(answer)):
        found += [Entry((item,)) for item in items_in([token])]
        if token.kind == "value" and not found:
            raise InputError(ORDER.form)
        if token.kind == "value":
            found[-1] = found[-1]._replace(values=(*found[-1].values, token.content))
    return found


def pattern_tokens(reader: Tokeniser, pattern: Any) -> list[Token]:
    if isinstance(pattern, list | tuple):
        return [Token("group", [reader.part([visit])[0] for visit in pattern], "<")]
    return reader.part(pattern)


def pattern_of(phrase: Phrase, arrows: bool, brackets: bool) -> Pattern | None:
    """Arrows part the visits. In an answer that has none, as in books, only brackets join items."""
    tokens, ways = phrase.tokens, joints(phrase.tokens)
    if len(phrase.sides()) > 1 or (arrows and "set" not in ways and "touch" in ways):
        sides = [[token for token in side if token.kind != "bond"] for side in phrase.sides()]
        visits = [one_set(side) for side in sides]
    elif ways & {"set", "bond"}:
        visits = [items_in([token]) for token in tokens if token.kind in ("item", "set")]
    elif ways <= {"and", "plus"} or arrows or (ways == {"touch"} and not brackets):
        visits = [one_set(tokens)]
    else:
        return None
    return tuple(frozenset(visit or ()) for visit in visits) if all(visits) else None


def read_patterns(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """ "A -> BC, AB", "<{A} {B, C}>", "<A(BC)>", or a list of such texts or of lists of visits."""
    tokens = flat(tokens_of_each(answer, items, pattern_tokens), angles=True)
    if size == 1 and singles(tokens):
        return [Entry((frozenset([item]),)) for item in singles(tokens)]
    used = set(kinds(tokens))
    build = partial(pattern_of, arrows="arrow" in used, brackets=bool(used & {"set", "bond"}))
    found = entries(tokens, build, pattern_name, PATTERNS.form, [size] if size else [])
    one_visit_each = all(len(entry.thing) == 1 for entry in found)
    bare_items = not used & {"set", "bond", "value"} and "touch" not in joints(tokens)
    believable = 1 if bare_items else 2  # this many patterns may all lack a second visit
    no_order = one_visit_each and "bond" not in used and len(found) > believable
    explicit = "arrow" in used or used >= {"bond", "set"}
    alike = has_repeats(found) and not explicit  # two notations may have been read as one
    if size and size > 1 and (no_order or alike):
        raise InputError(f"Which items follow which, and which share a visit? {PATTERNS.form}")
    return found


def read_buckets(answer: Any, items: Items, size: int | None = None) -> list[Entry]:
    """The counts of `size` buckets: in order from bucket 0, "3 1 2", or labelled, "0: 3, 1: 1"."""
    text = standard(str(dict(answer) if isinstance(answer, Mapping) else answer))
    if is_collection(answer) and not isinstance(answer, Mapping):
        text = ", ".join(map(str, answer))
    text = re.sub(r"(?i)(?:buckets?|counts?|桶|버킷|\bb(?=\d))[ :=]*", " ", text)
    numbers = re.findall(r"\d{1,9}", text)
    labelled = re.findall(r"(\d{1,9}) *(?:[:=→(]|[-=]+>) *(\d{1,9})", text)
    lines = [re.findall(r"\d{1,9}", line) for line in re.split(r"[;\n]", text) if line.strip()]
    places = [str(place) for place in range(size or 0)]
    if re.search(r"[^\W\d]|\d[./]\d|-\d|%", text):
        pairs = []
    elif labelled:
        pairs = labelled
    elif len(lines) == 2 and lines[0] == places:  # a table of two rows
        pairs = list(zip(*lines))
    elif len(lines) > 1 and all(len(line) == 2 for line in lines):
        pairs = lines
    else:
        pairs = list(zip(places, numbers)) if len(numbers) == size else []
    unlabelled = not labelled and len(numbers) == len(pairs)
    if not pairs or not (unlabelled or len(numbers) == 2 * len(pairs)):
        raise InputError(f"Which count belongs to which bucket? {BUCKETS.form}")
    return [Entry(int(bucket), (read_number(count),)) for bucket, count in pairs]


def read_choice(answer: Any, options: Mapping[Any, str]) -> Any:
    """One of the `options`, given by its name, its words or both: "(d) less often"."""
    text = standard(str(answer)).casefold()
    names = {str(option).casefold(): option for option in options}
    if (bare := text.strip(" ()[].'\"\n")) in names:
        return names[bare]
    text = re.split(r"\b(?:because|since)\b|因为", text)[0]
    text = re.sub(r"(?<=[\s,])a (?=[a-z]{2})|^a (?!caus)(?=[a-z]{2})", "", text)  # the article
    letters = re.findall(r"(?<![a-z'{])[a-z](?![a-z'}])", text)
    named = {names[letter] for letter in letters if letter in names}
    worded = {option for option, words in options.items() if words and words in text}
    if len(named | worded) == 1 and not re.search(r"\bnot\b|n't|不|아니", text):
        return (named | worded).pop()
    raise InputError(f"Choose one of {listing(sorted(map(repr, options)), last='or')}.")


COUNTS = "A count may follow each: XY: 2."
ITEMSETS = Kind(
    "itemset", f"Write XY, XZ or {{X, Y}}, {{X, Z}}, or none. {COUNTS}", read_itemsets, name
)
PRUNED = Kind("itemset", ITEMSETS.form, read_pruned, name)
RULES = Kind(
    "rule", "Write XY -> Z; Z -> X, or none.", read_rules, lambda sides: arrow(sides[0], sides[1])
)
PATHS = Kind(
    "path",
    "Write each path from the root down, with its count: Y: 4, Y -> X: 2.",
    read_paths,
    path_name,
)
NODES = Kind("node", PATHS.form, read_nodes, path_name)
ORDER = Kind("item", "Write the order as Y, X, Z.", read_order, path_name)
PATTERNS = Kind(
    "pattern",
    "Write X -> YZ or <{X} {Y, Z}> for X, then Y and Z together. Put commas between patterns.",
    read_patterns,
    pattern_name,
)
BUCKETS = Kind(
    "bucket",
    "Write every bucket's count in order from bucket 0, or with its bucket: 0: 12, 1: 15.",
    read_buckets,
    "bucket {}".format,
)
