from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.course.loading import load

check = load("cases/puzzle/check.py").check
explainer = load("cases/puzzle/explain.py")
generator = load("cases/puzzle/generate.py")
validate = load("cases/puzzle/validate.py").validate


def case(text):
    return SimpleNamespace(input=text)


def answer(moves, counters="7\n9\n0\n"):
    return f"{len(moves)}\n{moves}\n{counters}"


EASY, EASY_ANSWER = case("3\n1 2 3\n0 4 5\n7 8 6\n"), answer("HHN")
TWO_WAYS, ONE_WAY, OTHER_WAY = case("2\n0 3\n2 1\n"), "HNVOHN", "NHOVNH"
STUCK, NO_WAY = case("2\n2 1\n3 0\n"), "-1\n\n0\n0\n0\n"


def test_any_shortest_way_and_any_counters_pass():
    assert check(TWO_WAYS, answer(ONE_WAY), answer(OTHER_WAY, f"0\n{'9' * 5000}\n1\n")) is True
    assert check(case("2\n1 2\n3 0\n"), answer(""), "0\n\n1\n1\n0\n") is True
    assert check(STUCK, NO_WAY, NO_WAY) is True


@pytest.mark.parametrize(
    ("actual", "reason"),
    [
        ("", "it has 0"),
        ("3\nHHN\n", "it has 2"),
        (EASY_ANSWER + "\n", "it has 6"),
        (EASY_ANSWER[:-1], "line feed"),
        (EASY_ANSWER.replace("\n", "\r\n"), r"character 4 is '\r'"),
        (answer("H HN"), "character 2 is ' '"),
        (answer("hhn"), "character 1 is 'h'"),
        (answer("HHH"), "Move 3 (H) takes the blank off"),
        (answer("OO"), "Move 2 (O) takes the blank off"),
        (answer("HHO"), "do not end at the goal"),
        (answer("HHNO"), "do not end at the goal"),
        (answer("HVHHN"), "there is a shorter way"),
        ("3\nHVHHN\n7\n9\n0\n", "Line 1 must be"),
        ("0" + EASY_ANSWER, "Line 1 must be"),
        (NO_WAY, "but it can"),
        (answer("HHN", "-1\n9\n0\n"), "Line 3 must be"),
        (answer("HHN", "7\n9 \n0\n"), "Line 4 must be"),
        (answer("HHN", "7\n9\n\N{SUPERSCRIPT TWO}\n"), "Line 5 must be"),
        (answer("HHN", "7\n9\n\n"), "Line 5 must be"),
    ],
)
def test_the_checker_says_what_is_wrong(actual, reason):
    assert reason in check(EASY, EASY_ANSWER, actual)


@pytest.mark.parametrize("actual", ["-1\n\n12\n12\n0\n", answer("O")])
def test_an_unsolvable_board_has_one_right_answer(actual):
    assert "cannot be solved" in check(STUCK, NO_WAY, actual)


def test_beating_the_reference_is_the_courses_fault():
    with pytest.raises(AssertionError, match="fewer moves than the reference"):
        check(EASY, answer("HVHHN"), EASY_ANSWER)


@given(st.lists(st.text("VHONLR -:0139\r\x00\udce0") | st.text(), max_size=6).map("\n".join))
def test_garbage_breaks_nothing_and_its_nearest_answer_is_right(garbage):
    for board, expected in ((EASY, EASY_ANSWER), (STUCK, NO_WAY)):
        assert isinstance(check(board, expected, garbage + "?\n"), str)
        assert isinstance(explainer.essence(board, expected, garbage), str)
        assert check(board, expected, explainer.nearest(board, expected, garbage)) is True


@pytest.mark.parametrize(
    "actual",
    [
        "Antall trekk: 6\nLøsning: N H O V N H\nBesøkt: 8\nOppdaget: 11\nSenket: 1\n",
        "6\r\n['N', 'H', 'O', 'V', 'N', 'H']\r\n8\r\n11\r\n1",
        "6\nn\nh\no\nv\nn\nh\n8 11 1\n",
        "Solved in 6 moves\nSolution NHOVNH\n8\n11\n1\n",
    ],
)
def test_the_nearest_answer_keeps_the_students_moves_and_counters(actual):
    expected = answer(ONE_WAY)
    assert explainer.nearest(TWO_WAYS, expected, actual) == answer(OTHER_WAY, "8\n11\n1\n")
    assert explainer.essence(TWO_WAYS, expected, actual) == "a shortest way"


@pytest.mark.parametrize(
    ("board", "actual", "essence"),
    [
        (EASY, answer("HVHHN"), "a longer way"),
        (EASY, "7\nO N O N H H N\n1\n2\n3\n", "a longer way"),
        (EASY, answer("VVO"), "a way, in the tiles' moves"),
        (EASY, "Moves: 3\nR, R, D\n", "a way, in English letters"),
        (EASY, "4\nHHN\n7\n9\n0\n", "a shortest way, said to take 4 moves"),
        (EASY, answer("HN"), "no way to the goal: HN"),
        (EASY, NO_WAY, "no way"),
        (case("2\n1 0\n2 3\n"), answer("V"), "a way to a goal with the blank first"),
        (case("3\n1 2 3\n4 5 0\n6 7 8\n"), answer("HHH"), "a way round the edge"),
    ],
)
def test_the_essence_is_the_kind_of_answer(board, actual, essence):
    assert explainer.essence(board, EASY_ANSWER, actual) == essence


@pytest.mark.parametrize(
    ("counters", "start"),
    [("0\n0\n0\n", "Line 3"), ("4\n2\n0\n", "Line 4 says"), (f"4\n9\n{'9' * 5000}\n", "Line 4 or")],
)
def test_impossible_counters_earn_a_remark(counters, start):
    assert explainer.remark(EASY, EASY_ANSWER, answer("HHN", counters)).startswith(start)


def test_possible_counters_earn_none():
    assert explainer.remark(EASY, EASY_ANSWER, answer("HHN", "3\n8\n0\n")) is None
    assert explainer.remark(case("2\n1 2\n3 0\n"), answer(""), "0\n\n1\n0\n0\n") is None
    assert explainer.remark(STUCK, NO_WAY, NO_WAY) is None


@given(st.integers(), st.integers(2, 10), st.integers(0, 10), st.booleans())
def test_generated_boards_are_valid(seed, size, walk, solvable):
    text = generator.generate(Random(seed), size, walk=walk, solvable=solvable)
    validate(case(text), smallest=size, largest=size, solvable=solvable)


def test_shrinking_drops_a_solved_row_and_column_or_takes_a_step():
    assert list(generator.shrink(case("3\n1 2 3\n4 5 6\n7 0 8\n"))) == [
        "2\n1 2\n0 3\n",
        "3\n1 2 3\n4 5 6\n7 8 0\n",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "N must be"),
        ("1\n0\n", "N must be"),
        ("3\n1 2\n3 0\n", "N rows"),
        ("2\n1 2 3 0\n", "N rows"),
        ("2\n1 1\n3 0\n", "occur once"),
        (STUCK.input, "must be solvable"),
        ("4\n2 3 6 4\n1 5 11 7\n9 10 0 12\n13 14 8 15\n", "too many moves"),
    ],
)
def test_the_validator_refuses(text, reason):
    with pytest.raises(AssertionError, match=reason):
        validate(case(text))
