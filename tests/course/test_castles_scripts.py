from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.course.loading import load

generator = load("cases/castles/generate.py")
validate = load("cases/castles/validate.py").validate

MAP = "2 2 5\n0 0 1 1\n3 4 0 0\n"
PRINTING = sorted(set(generator.CASTLES_NAMED) - {"CUT", "OWNER"})


def case(text):
    return SimpleNamespace(input=text)


@given(st.integers(), st.integers(1, 16), st.sampled_from(PRINTING), st.integers(1, 7))
def test_generated_inputs_are_valid_and_repeatable(seed, castles, kind, commands):
    options = {"castles": castles, "span": 4, "radius": 2, "commands": commands}
    first, second = (
        generator.generate(Random(seed), ask=["CUT", "OWNER", kind], **options) for _ in range(2)
    )
    validate(case(first), only=[kind])
    assert first == second


@settings(max_examples=10)
@given(st.integers())
def test_shrinking_keeps_what_is_needed_and_drops_the_rest(seed):
    def is_wanted(text):
        try:
            validate(case(text))
        except AssertionError:
            return False
        return "PATH ANY" in text

    text = generator.generate(Random(seed), 12, 50, 9, ["CUT", "PATH ANY", "EDGES"], commands=9)
    while smaller := next(filter(is_wanted, generator.shrink(case(text))), None):
        text = smaller

    _, *castles, command = text.splitlines()
    assert len(castles) <= 2
    assert command.startswith("PATH ANY")
    assert max(int(word) for castle in castles for word in castle.split()[:2]) <= 3


def test_removing_a_castle_renumbers_castles_but_not_players():
    text = "3 2 0\n0 0 1 0\n1 0 1 0\n2 0 1 0\nCUT 0 1\nOWNER 2 2\nPATH ANY 2 1\n"
    assert "2 2 0\n1 0 1 0\n2 0 1 0\nOWNER 1 2\nPATH ANY 1 0\n" in generator.shrink(case(text))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0 1 0\nEDGES\n", "1 to 200 castles"),
        ("3 1 0\n0 0 1 0\n", "match line 1"),
        ("1 0 0\n0 0 0 0\nEDGES\n", "players"),
        ("1 1 -1\n0 0 0 0\nEDGES\n", "radius"),
        ("2 1 0\n0 0 1 0\n0 0 1 0\nEDGES\n", "same point"),
        ("1 1 0\n100000001 0 1 0\nEDGES\n", "off the map"),
        ("1 1 0\n0 0 2 0\nEDGES\n", "no player 2"),
        ("1 1 0\n0 0 1 2\nEDGES\n", "flag"),
        ("", "values"),
        (MAP + "EDGES", "single blanks"),
        (MAP + "\nEDGES\n", "no command of this group"),
        (MAP + "PATH FLY 0 1\n", "no command of this group"),
        (MAP + "PATH ANY 0 2\n", "2 is out of range"),
        (MAP + "OWNER 0 3\nEDGES\n", "3 is out of range"),
        (MAP + "MISSION ROUNDS 6 5 1\n", "takes 4 numbers"),
        (MAP + "CUT 0 1\n", "no command prints"),
    ],
)
def test_the_validator_refuses(text, reason):
    with pytest.raises((AssertionError, ValueError), match=reason):
        validate(case(text))


def test_a_group_keeps_to_its_own_commands_and_size():
    validate(case(MAP + "CUT 1 0\nEDGES\n"), castles=2, only=["EDGES"])
    with pytest.raises(AssertionError, match="no command of this group"):
        validate(case(MAP + "ALLPAIRS\n"), only=["EDGES"])
    with pytest.raises(AssertionError, match="1 to 1 castles"):
        validate(case(MAP + "EDGES\n"), castles=1)
