import pytest

from tests.intake.desk import ONE, codes, said, tarred, to_review

GOOD = {"week1_x/add.py": ONE, "week1_x/week0.pdf": b"", "week1_x/tests/input1.txt": b""}


def test_a_hand_in_by_the_rules_gets_no_remark_whatever_its_document_is_called(desk):
    delivery = desk.with_rules().check({"week1_x.tar.gz": tarred(GOOD)}, "week1_x.tar.gz")
    assert (delivery.student.id, delivery.findings) == ("x", ())


@pytest.mark.parametrize(
    ("name", "files", "breach"),
    [
        ("mine.tgz", GOOD, "named week1_<username>, not mine"),
        ("week1_x.tgz", GOOD | {"lib/b.java": b""}, "in 2: lib/, week1_x/"),
        ("week1_x.tgz", GOOD | {"more.txt": b""}, "there are 2: week1_x/week0.pdf, more.txt"),
        ("week1_x.tgz", {"add.py": ONE}, "(.pdf or .txt); it is missing"),
        ("week1_x.tgz", {"add.py": ONE, "a.docx": b""}, "(.pdf or .txt), not a.docx"),
    ],
)
def test_a_breach_is_said_exactly_and_stops_nothing(desk, name, files, breach):
    desk = desk.with_rules()
    for delivery in (desk.check({name: tarred(files)}, name), *desk.take().values()):
        assert (codes(delivery), to_review(delivery)) == (["hand-in-rule"], "")
        assert breach in said(delivery)


@pytest.mark.parametrize("path", ["x", "x/add.py"])
def test_work_that_is_not_packed_yet_gets_one_reminder(desk, path):
    delivery = desk.with_rules().check({"x/add.py": ONE, "x/lib/b.py": ONE}, path)
    assert codes(delivery) == ["hand-in-rule"]
    assert said(delivery).startswith("When you hand in")


def test_loose_files_on_a_platform_are_no_archive(desk):
    files = {"one_4711_90210_add.py": ONE, "one_4711_90211_a.pdf": b""}
    assert "but is add.py, a.pdf" in said(desk.with_rules().take(files)["4711"])
