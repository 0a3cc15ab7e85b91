"""Telling the matching rule from the labels. Either all the halves are paired, or the labels are refused."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from backtrack import InputError
from backtrack.support.text import check_utf8
from backtrack.wording import quoted
from puzzles.scramble.matching import NUMBER, SEPARATORS, Matching, Pair, Place

HALF_WORDS = (
    *(("head", "tail"), ("top", "bottom"), ("front", "back"), ("front", "rear"), ("left", "right")),
    *(("upper", "lower"), ("up", "down"), ("up", "low"), ("in", "out")),
)
MOST_KINDS = 20  # With more kinds of halves than this, labels are alike only by chance.
MARKS = "'*+-~!^"
# Halves that are short, and still unlikely to mean anything else.
USUAL_SIGNS = [{one[0], other[0]} for one, other in HALF_WORDS] + [{"0", "1"}, {"1", "2"}, {"true", "false"}]
# The part of a label that may be its half: a word, a capitalised word, one character, a signed number, or a mark.
HALF_PATTERNS: dict[Place, tuple[str, ...]] = {
    "word": (r"(?<=[\s:_\-./])[^\W_]+$",),
    "end": (r"[A-Z][a-z]+$", r"(?<=[\s:])[-+]?\d$|.$", f"[{re.escape(MARKS)}]?$"),
    "start": (r"^[^\W_]+(?=[\W_])|^.[a-z]+(?=[A-Z])", r"^.", f"^[{re.escape(MARKS)}]?"),
}
OR_LIST_PAIRS = 'or list the "pairs" in a JSON file'


class Guess(NamedTuple):
    """A way in which the labels come in pairs."""

    matching: Matching
    example: Pair
    is_plain: bool  # If it is not plain, it is about as likely that equal labels fit.


def choose(labels: Sequence[str], pairs: Sequence[Pair] | None, rule: str | None) -> Matching:
    """The rule that is named, or else the one that these labels follow. Two likely readings are an error."""
    if rule == "pairs" or (rule is None and pairs is not None):
        if pairs is None:
            raise InputError('--match pairs needs a "pairs" table in the file')
        return Matching("pairs", tuple(pairs))
    if rule == "halves":
        return _named_halves(labels)
    if rule == "sign" and not any(map(NUMBER.fullmatch, labels)):  # The labels may be `A+` and `A-`.
        return next((guess.matching for guess in _guesses(labels) if "-" in guess.matching.pairs[0]), Matching(rule))
    if rule:
        return Matching(rule)
    matching = _evident_rule(labels)
    for label in labels:
        if matching.rule != "halves" or _fits_itself(label, matching):  # Undecoded bytes may hide its case or its half.
            check_utf8(label)
    if matching.rule != "same" and (left_out := _left_out(labels, matching)):
        remedy = "name all the halves alike, as in ant:head and ant:tail"
        if matching.rule == "halves" and not _left_out(labels, _named_halves(labels)):
            remedy = "give --match halves if they fit each other"
        raise InputError(
            f"{matching.description}, but {' and '.join(map(quoted, left_out))} may be halves of another kind; "
            f"{remedy}, {OR_LIST_PAIRS}"
        )
    return matching


def _evident_rule(labels: Sequence[str]) -> Matching:
    if any(_last_words(labels).issuperset(pair) for pair in HALF_WORDS):
        return _known_halves(labels, "word")
    if _nearly_all(labels, NUMBER.fullmatch) and any(label[0] == "-" for label in labels) and "-0" not in labels:
        return Matching("sign")
    are_letters = _nearly_all(labels, lambda label: len(label) == 1 and label.isalpha())
    if are_letters and any(map(str.isupper, labels)) and any(map(str.islower, labels)):
        return Matching("case")
    guesses = [*_guesses(labels), *_two_cases(labels)]
    plain = [guess for guess in guesses if guess.is_plain]
    if len(plain) == 1:
        return plain[0].matching
    if guesses:
        matching, (one, other), _ = (plain or guesses)[0]
        raise InputError(
            f"its labels can be read in more than one way; give --match {matching.rule} if {quoted(one)} fits "
            f"{quoted(other)}, or --match same if equal labels fit, {OR_LIST_PAIRS}"
        )
    names = [set(_names(label, Matching("same"))) for label in set(labels)]
    labels_with = Counter(name for each in names for name in each)
    if len(names) > 3 and all(any(labels_with[name] == 2 for name in each) for each in names):
        raise InputError(
            f"its labels may be halves of several kinds; give --match same if equal ones fit, {OR_LIST_PAIRS}"
        )
    return Matching("same")


def _named_halves(labels: Sequence[str]) -> Matching:
    """The user says that there are halves, so any two that go with the same name are a pair."""
    guess = max(_guesses(labels), key=lambda guess: guess.is_plain, default=None)
    matching = guess.matching if guess else _known_halves(labels, "word")
    more = _pairs(_lonely(labels, matching), HALF_PATTERNS[matching.place][0])
    if not (pairs := matching.pairs + more):
        raise InputError("--match halves needs labels that end in two half words, such as ant:head and ant:tail")
    return Matching("halves", pairs, matching.place)


def _nearly_all(labels: Sequence[str], test: Callable[[str], object]) -> bool:
    """A typing mistake or two must not change the rule for a whole file."""
    return sum(not test(label) for label in labels) <= min(2, len(labels) // 12)


def _last_words(labels: Sequence[str]) -> set[str | None]:
    return {half for _, half in map(Matching("halves").split, set(labels))}


def _known_halves(labels: Sequence[str], place: Place) -> Matching:
    """The `HALF_WORDS` that some picture has both of. A last word counts even if its other half is missing."""
    pairs = [pair for pair in HALF_WORDS if _examples(labels, Matching("halves", (pair,), place))]
    words = _last_words(labels) if place == "word" else set()
    for pair in HALF_WORDS:
        if words.intersection(pair).difference(*pairs):
            pairs.append(pair)
    return Matching("halves", tuple(pairs), place)


def _guesses(labels: Sequence[str]) -> Iterator[Guess]:
    """The likeliest halves at each place, as in `ant:Kopf`, in `antHead`, `CT` or `A'`, and in `-A`."""
    for place in HALF_PATTERNS:
        if examples := _examples(labels, known := _known_halves(labels, place)):
            yield Guess(known, examples[0], is_plain=True)
            return
    for place, patterns in HALF_PATTERNS.items():
        if guesses := [guess for pattern in patterns if (guess := _guess(labels, place, pattern))]:
            yield max(guesses, key=lambda guess: guess.is_plain)
            if place == "word":  # The other places would only find parts of the same words.
                return


def _guess(labels: Sequence[str], place: Place, pattern: str) -> Guess | None:
    """The halves that one pattern finds, unless it is unlikely that they are meant to fit."""
    cut = [(label, parts[1]) for label in labels if (parts := _cut(label, pattern))]
    counts = Counter(half for _, half in cut)
    matching = Matching("halves", _pairs([label for label, half in cut if counts[half] > 1], pattern), place)
    if len(matching.pairs) > MOST_KINDS or not (examples := _examples(labels, matching)):
        return None
    halves = {half for pair in matching.pairs for half in pair}
    paired_share = 2 * len(examples) / len(set(map(matching.picture, set(labels)))) if len(examples) > 1 else 0
    is_one_pair = len(halves) == 2 and 2 * len(cut) > len(labels)
    are_all_halves = is_one_pair and _nearly_all([half for _, half in cut], halves.__contains__)
    if _nearly_all(labels, str.isdigit):  # 11 and 12 may be the halves of picture 1, or just two colours.
        is_likely = place == "end" and are_all_halves and len(examples) > 1
        return Guess(matching, examples[0], is_plain=False) if is_likely else None
    is_marked = is_one_pair and all(half in MARKS for half in halves)
    is_usual = halves in USUAL_SIGNS or (are_all_halves and place == "end")
    is_plain = is_marked or (are_all_halves and place == "word") or (is_usual and paired_share >= 0.5)
    return Guess(matching, examples[0], is_plain) if is_marked or are_all_halves or paired_share >= 0.75 else None


def _two_cases(labels: Sequence[str]) -> Iterator[Guess]:
    """`ANT` and `ant` are plainly two halves. `Ant` and `ant` may only be careless typing."""
    pairs = _examples(labels, Matching("case"))
    capitals = sum(not label.islower() for label in labels) / max(1, len(labels))
    if len(pairs) > 1 and 4 * len(pairs) >= len(set(labels)) and 0.2 < capitals < 0.8:
        yield Guess(Matching("case"), pairs[0], is_plain=all(one.isupper() for one, _ in pairs))


def _cut(label: str, pattern: str) -> Pair | None:
    """A label's name and its half, in lower case, if the pattern finds a half that is not all of it."""
    if not (half := re.search(pattern, label)):
        return None
    name = SEPARATORS.sub(" ", label[: half.start()] + label[half.end() :]).strip()
    return (name.casefold(), half[0].casefold()) if name else None


def _pairs(labels: Sequence[str], pattern: str) -> tuple[Pair, ...]:
    """The halves of each name that has exactly two."""
    halves = defaultdict(set)
    for name, half in filter(None, (_cut(label, pattern) for label in dict.fromkeys(labels))):
        halves[name].add(half)
    return tuple(dict.fromkeys((min(two), max(two)) for two in halves.values() if len(two) == 2))


def _examples(labels: Sequence[str], matching: Matching) -> list[Pair]:
    """Two labels that fit, for each picture that has both of its halves."""
    label_of = {matching.picture(label): label for label in dict.fromkeys(labels)}
    fitting = ((one, other) for one in label_of for other in matching.mates(one) if one < other and other in label_of)
    return [(label_of[one], label_of[other]) for one, other in fitting]


def _fits_itself(label: str, matching: Matching) -> bool:
    return matching.picture(label) in matching.mates(matching.picture(label))


def _lonely(labels: Sequence[str], matching: Matching) -> list[str]:
    """The different labels that have no other half among these."""
    paired = {matching.picture(label) for pair in _examples(labels, matching) for label in pair}
    return [label for label in dict.fromkeys(labels) if matching.picture(label) not in paired]


def _left_out(labels: Sequence[str], matching: Matching) -> Pair | None:
    """Two labels that look like halves of one picture, though the rule does not make them each other's only mate."""
    examples = _examples(labels, matching) if matching.rule == "halves" else []
    mates: dict[str, str] = {}
    for one, other in [*examples, *(pair[::-1] for pair in examples)]:
        if mates.setdefault(one, other) != other:
            return mates[one], other
    paired, counts = {matching.split(label)[0]: label for label in mates}, Counter(labels)
    lonely: dict[str, str] = {}
    for label in _lonely(labels, matching):
        for name in _names(label, matching):
            # A third half that occurs only once is a typing mistake, which gets a warning of its own.
            if name in paired and name != label.casefold() and counts[label] > 1:
                return paired[name], label
            other = lonely.setdefault(name, label)
            are_two_cases = other != label and other == label.swapcase() and _fits_itself(label, matching)
            if are_two_cases or matching.picture(other) != matching.picture(label):
                return other, label
    return None


def _names(label: str, matching: Matching) -> list[str]:
    """The names of the pictures that a label may be half of."""
    name, half = matching.split(label)
    if half and matching.rule == "halves" and not _fits_itself(label, matching):
        return [name]
    if NUMBER.fullmatch(label):
        return [label.lstrip("+-")]
    if label.isalpha() and len(label) > 2 and (label.islower() or label.isupper() or label.istitle()):
        # A plain word has no half, unless the others are written like `anthead`.
        return [label.casefold()[: 3 if matching.place == "end" else None]]
    return [parts[0] for patterns in HALF_PATTERNS.values() for pattern in patterns if (parts := _cut(label, pattern))]
