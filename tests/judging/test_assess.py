"""Real programs, run and assessed."""

from contextlib import contextmanager
from dataclasses import replace
from textwrap import dedent

import pytest

from grader.diagnose import explain
from grader.judging.assess import Assessor, build_failure
from grader.languages import BuildFailed, Runner, built_in, find_program
from grader.model.cases import (
    Call,
    Case,
    Checker,
    Exact,
    Input,
    OutputValidator,
    Script,
    Suite,
    Tokens,
)
from grader.model.execution import MIB, Execution, Limits, Resource, Usage
from grader.model.outcomes import Form, Verdict
from grader.model.results import CaseResult
from grader.sandbox import strongest
from tests.support import needs

CASE = Case("examples/sum", Call(), Input(b"3 4\n"), b"7\n", Exact(), Limits())
TO_FILE = replace(CASE, call=Call(("out",), writes="out"))
LANGUAGES = tuple(built_in().values())


@pytest.fixture(scope="module")
def runner():
    with Runner(strongest()) as runner:
        yield runner


def program_of(source, name="main.py"):
    return find_program({f"src/{name}": dedent(source).encode()}, None, LANGUAGES).program


@contextmanager
def assessing(runner, case, explainer=None):
    with Assessor(Suite("sum", (case,), explainer, LANGUAGES), runner) as assessor:
        yield assessor


def run(runner, source, name="main.py", case=CASE):
    program = program_of(source, name)
    try:
        with runner.start(program) as built, assessing(runner, case) as assessor:
            return assessor.assess(case, built.run(case), program)
    except BuildFailed as failure:
        return build_failure(failure.execution, program)


def ended(stdout=b"", **changes):
    return replace(Execution(0, stdout, b"", None, Usage(), Limits()), **changes)


def assess(execution, case=CASE, explainer=None, runner=None):
    with assessing(runner, case, explainer) as assessor:
        return assessor.assess(case, execution, program_of("pass"))


def script(source):
    return Script("staff.py", {"staff.py": dedent(source).encode()}, "cases/sum")


def test_a_program_that_never_reads_its_input_is_judged_on_its_output(runner):
    outcome = run(runner, "print(7)", case=replace(CASE, input=Input(b"1 " * (MIB // 2))))
    assert (outcome.verdict, outcome.evidence) == (Verdict.ACCEPTED, None)


def test_the_evidence_keeps_the_input_file_and_standard_input_apart():
    case = replace(CASE, call=Call(("a b.txt",), reads="a b.txt"), input=Input(b"3\n", b"4" * MIB))
    evidence = assess(ended(), case).evidence
    assert (evidence.call, evidence.input) == ("'a b.txt'", b"3\n")
    assert evidence.stdin == b"4" * 2048 + b"..."


def test_no_output():
    assert assess(ended()).message == "Printed nothing."
    assert assess(ended(), TO_FILE).message == "Wrote no output file."
    assert "on the screen, not in the output file" in assess(ended(b"8\n"), TO_FILE).evidence.detail
    assert "unless the file is closed" in assess(ended(output_file=b""), TO_FILE).summary


@pytest.mark.parametrize(
    ("execution", "case", "forms"),
    [
        (ended(b"7\n"), TO_FILE, [Form.WRONG_CHANNEL]),
        (ended(b"7 \n", output_file=b""), TO_FILE, [Form.WRONG_CHANNEL, Form.TRAILING_SPACE]),
        (ended(b"Numbers? ", stderr=b"7\n"), CASE, [Form.WRONG_CHANNEL]),
        (ended(b"8\n"), TO_FILE, []),
        (ended(b"7\n", output_file=b"8\n"), TO_FILE, []),
        (ended(b"8\n", stderr=b"7\n"), CASE, []),
    ],
)
def test_the_answer_in_the_wrong_place(execution, case, forms):
    outcome = assess(execution, case)
    assert outcome.verdict is Verdict.WRONG_ANSWER
    assert [cause.form for cause in outcome.causes] == forms


def test_wrong_answers_have_one_fingerprint_whatever_their_form():
    alike = [b"8 9\n", b"Hello\n[8,9] \r\n", b"Sums: 8 9"]
    case = replace(CASE, expected=b"7 9\n")
    (fingerprint,) = {assess(ended(output), case).fingerprint for output in alike}
    assert assess(ended(b"8 9\n"), replace(case, call=TO_FILE.call)).fingerprint == fingerprint
    assert assess(ended(b"8 -9\n"), case).fingerprint != fingerprint


def test_wrong_numbers_have_one_fingerprint_however_many_decimals_they_have():
    case = replace(CASE, expected=b"3.1415927\n", comparison=Tokens(absolute_tolerance=1e-6))
    alike = [b"3.14\n", b"3.140000000\n", b"3.1400000000000001\n", b"314e-2\n"]
    (fingerprint,) = {assess(ended(output), case).fingerprint for output in alike}
    assert assess(ended(b"3.14001\n"), case).fingerprint != fingerprint


def test_a_fault_of_form_does_not_hide_the_wrong_answer_behind_it():
    outcome = assess(ended(b"Sum: 7\r\n8\r\n"), replace(CASE, expected=b"7\n9\n"))
    assert not outcome.causes
    assert outcome.evidence.detail.endswith("still wrong. Line 2 should be `9`, not `8`.")


def test_words_in_place_of_the_answer_are_quoted():
    outcome = assess(ended(b"7\nNo idea\n"), replace(CASE, expected=b"7\n9\n"))
    assert outcome.evidence.detail == "Line 2 should be `9`, not `No idea`."


def test_bytes_that_are_not_text_give_an_ordinary_result():
    outcome = assess(ended(b"\xe0\x1b[2J8\n", stderr=b"\xe0"))
    assert r"\xe0" in outcome.evidence.detail
    assert outcome.evidence.log == r"\xe0"


@pytest.mark.parametrize(
    ("resource", "usage", "verdict", "words"),
    [
        (Resource.CPU, Usage(2.04, 2.1), "time_limit", "2.04 s of CPU time; the limit is 2 s"),
        (Resource.WALL, Usage(0.02, 5), "time_limit", "waiting, not computing: it took 5.00 s"),
        (Resource.WALL, Usage(1, 5, starved_seconds=4), "time_limit", "5.00 s by the clock"),
        (
            Resource.MEMORY,
            Usage(memory_bytes=260 * MIB),
            "memory_limit",
            "260 MiB; the limit is 256",
        ),
        (Resource.OUTPUT, Usage(output_bytes=8 * MIB), "output_limit", "the limit is 8 MiB"),
        (Resource.DISK, Usage(disk_bytes=65 * MIB), "output_limit", "65 MiB; the limit is 64 MiB"),
        (Resource.PROCESSES, Usage(processes=65), "runtime_error", "65; the limit is 64"),
    ],
)
def test_each_limit_is_told_with_its_use(resource, usage, verdict, words):
    outcome = assess(ended(b"7\n", exit_code=-9, usage=usage, exceeded=resource))
    assert outcome.verdict.value == verdict
    assert words in outcome.message


def test_a_sleeping_program_was_waiting(runner):
    case = replace(CASE, limits=Limits(wall_seconds=0.5))
    outcome = run(runner, "import time; time.sleep(20)", case=case)
    assert outcome.verdict is Verdict.TIME_LIMIT
    assert "waiting, not computing" in outcome.message


def test_a_program_that_hoards_memory_is_told_so(runner):
    case = replace(CASE, limits=Limits(memory_bytes=64 * MIB))
    outcome = run(runner, "blocks = [b'x' * 2**20 for _ in range(300)]", case=case)
    assert outcome.verdict is Verdict.MEMORY_LIMIT
    assert outcome.message.endswith("the limit is 64 MiB.")


def test_the_start_of_endless_output_is_kept(runner):
    case = replace(CASE, limits=Limits(output_bytes=10_000))
    outcome = run(runner, "for _ in range(10**5): print('again')", case=case)
    assert outcome.verdict is Verdict.OUTPUT_LIMIT
    assert outcome.evidence.mismatch.actual[0] == b"again\n"


def test_right_output_and_then_a_crash(runner):
    outcome = run(runner, "import random\nprint(7)\nrandom.choice([])\n")
    assert outcome.verdict is Verdict.RUNTIME_ERROR
    assert outcome.message.endswith("The output before that was right.")
    assert "src/main.py, line 3: `random.choice([])`" in outcome.evidence.detail
    assert 'File "main.py"' in outcome.evidence.log


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("input()\ninput()", "reads more input than the case gives"),
        ("int(input())", "reads a number from text"),
        ("def f(): f()\nf()", "recursion goes too deep"),
        ("None.left", "null or None"),
        ("print(7", "syntax error"),
        ("raise SystemExit(4)", "exit code other than 0"),
        ("import os; os.abort()", "calls `abort`"),
    ],
)
def test_python_crashes_in_words(runner, source, words):
    assert words in run(runner, source).message


@pytest.mark.parametrize(
    "source",
    [
        "raise ValueError(input())",
        "raise type(input(), (Exception,), {})()",
        "import sys; sys.exit(input())",
        "import sys; sys.exit(int(input()[6:]))",
        "print(input() + ':', 7)",
    ],
)
def test_no_message_repeats_what_a_program_was_given(runner, source):
    outcome = run(runner, source, case=replace(CASE, input=Input(b"Secret173\n")))
    (finding,) = explain([CaseResult(CASE.id, outcome, hidden=True)], ())
    assert "173" in finding.example
    assert finding.case == CASE.id
    assert "173" not in outcome.message + finding.message


JAVA = """\
    package no.uio;
    public class Main {
        static int down(int n) { return up(n + 1) + 1; }
        static int up(int n) { return down(n + 1) + 1; }
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            if (in.nextInt() == 0) down(0);
            while (true) in.nextInt();
        }
    }
    """


@needs("javac")
def test_java_crashes(runner):
    program = program_of(JAVA, "Main.java")
    with runner.start(program) as built, assessing(runner, CASE) as assessor:
        deep, greedy = (
            assessor.assess(case, built.run(case), program)
            for case in (replace(CASE, input=Input(b"0\n")), CASE)
        )
    assert deep.fingerprint == run(runner, "def f(): f()\nf()").fingerprint
    assert "line 3: `static int down" in deep.evidence.detail
    assert len(deep.evidence.log.splitlines()) <= 5
    assert "the 2 lines above come" in deep.evidence.log
    assert "reads more input than the case gives" in greedy.message
    assert "src/Main.java, line 8: `while (true) in.nextInt();`" in greedy.evidence.detail


@needs("javac")
def test_a_missing_java_class(runner):
    source = "class Main {\n Rute rute;\n Rute other;\n public static void main(String[] a) {} }"
    outcome = run(runner, source, "Main.java")
    assert outcome.verdict is Verdict.BUILD_ERROR
    assert "a class or type that is missing" in outcome.message
    assert "src/Main.java, line 2: `Rute rute;`" in outcome.evidence.detail
    assert "symbol: class Rute" in outcome.evidence.detail


def test_a_compiler_message_is_cut_to_its_first_error_and_may_hold_any_bytes():
    said = b"/tmp/b1/main.py:1: warning: old\n/tmp/b1/main.py:1: error: stray '\xe0\x1b[2J'\n"
    evidence = build_failure(ended(exit_code=1, stderr=said), program_of("pass")).evidence
    assert evidence.log == "main.py:1: error: stray '\\xe0\x1b[2J'"
    assert evidence.detail.startswith("The first error is in src/main.py, line 1: `pass`.")


def test_a_compiler_that_hits_a_limit():
    stopped = ended(exit_code=-9, exceeded=Resource.CPU)
    assert "The compiler ran out of time" in build_failure(stopped, program_of("pass")).message


@needs("gcc", "g++")
@pytest.mark.parametrize(
    ("name", "source", "words", "detail"),
    [
        ("a.c", "int main(void) {\nreturn count;\n}", "not declared", "line 2: `return count;`"),
        ("a.c", "int f(void);\nint main(void) { return f(); }", "never defined", "reference to"),
        ("a.c", "int main(void) { return *(volatile int *)8; }", "segmentation fault", "SIGSEGV"),
        ("a.cpp", "int main() { throw 1; }", "throws what nothing catches", "`int`"),
    ],
)
def test_c_and_cpp_in_words(runner, name, source, words, detail):
    outcome = run(runner, source, name)
    assert words in outcome.message
    assert detail in outcome.evidence.detail
    assert "/tmp/" not in outcome.evidence.log


@pytest.mark.parametrize(
    ("body", "verdict", "detail"),
    [
        ("return actual.strip() == '8'", Verdict.ACCEPTED, None),
        ("return f'It is not the sum of {case.input.strip()}.'", Verdict.WRONG_ANSWER, "of 3 4."),
        ("return False", Verdict.WRONG_ANSWER, "should be `7`"),
        ("return 1", Verdict.GRADER_ERROR, "returned 1"),
        ("pass", Verdict.GRADER_ERROR, "returned None"),
        ("return 1 / 0", Verdict.GRADER_ERROR, "cases/sum/staff.py:1"),
    ],
)
def test_a_checker_says_yes_no_or_why_not(body, verdict, detail):
    checker = Checker(script(f"def check(case, expected, actual): {body}"))
    outcome = assess(ended(b"8\n"), replace(CASE, comparison=checker))
    assert outcome.verdict is verdict
    assert detail is None or detail in outcome.evidence.detail


def test_a_checker_that_breaks_on_a_mended_output_leaves_the_verdict():
    source = "def check(case, expected, actual): return False if ' ' in actual else 1 / 0"
    outcome = assess(ended(b"7 \n"), replace(CASE, comparison=Checker(script(source))))
    assert (outcome.verdict, outcome.causes) == (Verdict.WRONG_ANSWER, ())


VALIDATOR = b"""\
import sys
given, answer, folder, unit = sys.argv[1:]
said = sys.stdin.read()
open(folder + "judgemessage.txt", "w").write("For staff only.")
open(folder + "teammessage.txt", "w").write(f"Add up {open(given).read().strip()} {unit}.")
sys.exit(0 if said == "0\\n" else 42 if said == open(answer).read() else 43)
"""


def test_an_output_validator_follows_the_icpc_protocol(runner):
    case = replace(CASE, comparison=OutputValidator({"validate.py": VALIDATOR}, ("kg",)))
    with assessing(runner, case) as assessor:
        right, wrong, spaced, broken = (
            assessor.assess(case, ended(output), program_of("pass"))
            for output in (b"7\n", b"8\n", b"7 \n", b"0\n")
        )
    assert right.verdict is Verdict.ACCEPTED
    assert (wrong.verdict, wrong.evidence.detail) == (Verdict.WRONG_ANSWER, "Add up 3 4 kg.")
    assert [cause.form for cause in spaced.causes] == [Form.TRAILING_SPACE]
    assert broken.verdict is Verdict.GRADER_ERROR


def test_an_explainer_adds_to_the_outcome():
    explainer = script("""\
        def nearest(case, expected, actual): return "80\\n"
        def essence(case, expected, output): return str(int(output) > int(expected))
        def draw(case, expected, actual): return [dict(caption="", rows=["ab"], marked=[(0, 1)])]
        def remark(case, expected, actual): return "Well done."
        """)
    with assessing(None, CASE, explainer) as assessor:
        right, high, higher = (
            assessor.assess(CASE, ended(output), None) for output in (b"7\n", b"8\n", b"9\n")
        )
    assert right.evidence.detail == "Well done."
    assert high.evidence.mismatch.column == 2
    assert high.evidence.pictures[0].marked == ((0, 1),)
    assert high.fingerprint == higher.fingerprint


@pytest.mark.parametrize(
    "source",
    [
        "def (",
        "nearest = essence = remark = draw = lambda *_: [{'rows': 1}, 2]",
        "draw = remark = id",
    ],
)
def test_a_broken_explainer_changes_nothing(source):
    with assessing(None, CASE, script(source)) as assessor:
        for execution in (ended(b"7\n"), ended(b"8\n")):
            assert assessor.assess(CASE, execution, None) == assess(execution)
