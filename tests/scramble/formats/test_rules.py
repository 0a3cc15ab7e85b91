"""Telling the matching rule from the labels."""

import contextlib
import itertools

import pytest

from backtrack import InputError
from puzzles import scramble
from tests.scramble.formats.test_formats import fitting_edges


def pieces_with(labels):
    edges = list(itertools.islice(itertools.cycle(labels.split(",")), 36))
    return [edges[at : at + 4] for at in range(0, 36, 4)]


@pytest.mark.parametrize(
    ("labels", "description", "one", "other"),
    [
        ("CT,CB,PT,PB,FT,FB", "...b fits ...t", "CT", "CB"),
        ("a1,a2,b1,b2", "...1 fits ...2", "b2", "b1"),
        ("1a,1b,2a,2b,3a,3b", "...a fits ...b", "3a", "3b"),
        ("H1,T1,H2,T2,H3,T3", "h... fits t...", "T3", "H3"),
        ("L+,L-,G+,G-", "A+ fits A-", "G-", "G+"),
        ("L,L',G,G'", "A fits A'", "G", "G'"),
        ("0,-0,1,-1", "A fits -A", "0", "-0"),
        ("S:1,S:-1,Q:1,Q:-1", "A-1 fits A1", "S:-1", "S:1"),
        ("beeHead,beeTail,antHead,antTail,sky", "...head fits ...tail", "antHead", "antTail"),
        ("CT,CB,PT,PB,FT,FB,X,X,X", "...b fits ...t", "PB", "PT"),
    ],
)
def test_labels_that_plainly_come_in_pairs(labels, description, one, other):
    matching = scramble.parse(pieces_with(labels)).matching
    assert (matching.description, matching.other_half(one)) == (description, other)
    assert matching.mates(matching.picture(one)) == [matching.picture(other)]


@pytest.mark.parametrize(
    ("labels", "rule"),
    [
        ("11,12,21,22,31,32", "halves"),
        ("light red,dark red,light blue,dark blue,light green,dark green", "halves"),
        ("Ant,ant,Bee,bee", "case"),
        ("1a,1b,2a,2b", "halves"),
    ],
)
def test_two_likely_readings_ask_for_the_rule(labels, rule):
    with pytest.raises(InputError, match=f"--match {rule} if .* --match same"):
        scramble.parse(pieces_with(labels))
    one, other = labels.split(",")[:2]
    for named, mate in (rule, other), ("same", one):
        matching = scramble.parse(pieces_with(labels), match=named).matching
        assert matching.picture(mate) in matching.mates(matching.picture(one))


@pytest.mark.parametrize(
    "labels",
    [
        "red,green,blue,yellow",
        "cat,bat,rat,dog",
        "c1,c2,c3,c4,c5",
        "a1,a2,a3,b1,b2,b3,c1,c2,c3",
        ",".join(map(str, range(1, 23))),
        ",".join(map(str, range(10, 28))),
        "#ff0000,#00ff00,#0000ff,#ffff00",
    ],
)
def test_colours_fit_themselves(labels):
    assert scramble.parse(pieces_with(labels)).matching.rule == "same"


def test_the_rule_sign_takes_letters_with_signs():
    assert scramble.parse(pieces_with("+A,-A,+B,-B"), match="sign").matching.other_half("+A") == "-A"


def check_pairs_in_order(labels, puzzle):
    """The first label fits only the second, the third only the fourth, and so on."""
    places = [labels.split(",").index(label) for piece in pieces_with(labels) for label in piece]
    assert fitting_edges(puzzle) == [[one ^ 1 == other for other in places] for one in places]


@pytest.mark.parametrize(
    "labels",
    [
        "fox upper,fox lower,hen upper,hen lower,van front,van rear",
        "RED HAT UP,RED HAT LOW,BLUE UP,BLUE DOWN,GREY UP,GREY LOW",
        "van front,van rear,bus front,bus back,ant head,ant tail",
        "foxUpper,foxLower,vanFront,vanRear",
        "upper fox,lower fox,front van,rear van",
    ],
)
def test_several_known_kinds_of_halves_are_all_paired(labels):
    puzzle = scramble.parse(pieces_with(labels))
    check_pairs_in_order(labels, puzzle)
    assert scramble.parse("\n".join(map(",".join, puzzle.pieces))) == puzzle == scramble.parse(scramble.to_json(puzzle))


@pytest.mark.parametrize(
    "labels",
    [
        "ant head,ant tail,bee head,bee tail,van bonnet,van boot",
        "ant head,ant tail,hen head,hen legs",
        "ant head,ant tail,fox top,fox bottom,hen head,hen bottom",
        "Hund:Kopf,Hund:Schwanz,Maus:Kopf,Maus:Schwanz,Auto:vorn,Auto:hinten",
        "fox nose,fox brush,van bonnet,van boot",
        "antHead,antTail,vanBonnet,vanBoot",
        "CT,CB,PT,PB,VF,VR,LF,LR",
    ],
)
def test_unknown_kinds_are_refused_until_halves_are_asked_for(labels):
    with pytest.raises(InputError, match="--match halves"):
        scramble.parse(pieces_with(labels))
    check_pairs_in_order(labels, scramble.parse(pieces_with(labels), match="halves"))


SPELLINGS = [
    ("{}:head", "{}:tail"),
    ("{} nose", "{} brush"),
    ("{}Top", "{}Bottom"),
    ("left {}", "right {}"),
    ("{}1", "{}2"),
    ("{}+", "{}-"),
    ("{}", "{}'"),
    ("-{}", "{}"),
]


@pytest.mark.parametrize("usual", range(1, 4))
def test_halves_are_never_paired_only_in_part(usual):
    for one, other in itertools.permutations(SPELLINGS, 2):
        kinds = [one] * usual + [other] * (4 - usual)
        names = zip(["ant", "fox", "hen", "owl"], kinds, strict=True)
        labels = ",".join(half.format(name) for name, halves in names for half in halves)
        with contextlib.suppress(InputError):
            check_pairs_in_order(labels, scramble.parse(pieces_with(labels)))


@pytest.mark.parametrize(
    "labels",
    [
        "ant up,ant low,ant down,bee up,bee low",
        "ant head,ant tail,ant body,bee head,bee tail",
        "ant head,ant tail,bee head,bee tail,A,a",
        "ant head,ant tail,bee head,bee tail,1,-1",
        "anthead,anttail,beehead,beetail,vanbonnet,vanboot",
        "ANT,ant,BEE,bee,HEN,hen,fox head,fox brush",
    ],
)
def test_a_third_half_or_another_rule_is_refused(labels):
    with pytest.raises(InputError, match="pairs"):
        scramble.parse(pieces_with(labels))


def test_a_half_whose_other_half_is_missing_does_not_fit_itself():
    assert "nothing fits 'van rear'" in scramble.parse(pieces_with("ant head,ant tail,van rear")).warnings[0]


def test_plain_words_beside_halves_fit_themselves():
    puzzle = scramble.parse(pieces_with("ant:head,ant:tail,cat,bat,car,ants"))
    assert (puzzle.matching.description, puzzle.matching.mates("cat"), puzzle.warnings) == (
        "head fits tail",
        ["cat"],
        (),
    )


def test_a_mistyped_half_gets_a_warning():
    pieces = pieces_with("ant:head,ant:tail,bee:head,bee:tail,sky,blue sea")
    pieces[3][0] = "ant:haed"
    (warning,) = scramble.parse(pieces).warnings
    assert warning == "piece 4, top: nothing fits 'ant:haed'; the nearest label is 'ant:head'"
