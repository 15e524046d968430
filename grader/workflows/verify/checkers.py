"""Feeds each comparison outputs that are right, and outputs that cannot be."""

import re
from collections.abc import Callable, Iterator

from grader.judging.assess import Assessor
from grader.languages import Runner
from grader.model.cases import Case, Exact, OutputValidator, Suite
from grader.model.errors import GraderError
from grader.model.verification import Check, Doubt
from grader.presentation.text import some


def _first_half(expected: bytes) -> bytes | None:
    """Cut between words, since a number with fewer decimals may still be right."""
    starts = [word.start() for word in re.finditer(rb"\S+", expected)]
    return expected[: starts[len(starts) // 2]] if len(starts) > 1 else None


_SPOILED: dict[str, Callable[[bytes], bytes | None]] = {
    "empty output": lambda expected: b"" if expected.strip() else None,
    "output that is cut off halfway": _first_half,
    "garbage": lambda _: b"%$ -9e999 nan {]\n?!\n",
    "bytes that are not text": lambda _: b"\xff\xfe\x00\x1b[2J\xe0\n",
}


def rejections(suite: Suite, runner: Runner) -> Iterator[Doubt]:
    cases = [case for case in suite.cases if case.comparison != Exact()]
    # An ICPC answer file is the validator's own business: it need not look like an output.
    ours = [case for case in cases if not isinstance(case.comparison, OutputValidator)]
    with Assessor(suite, runner) as assessor:
        trying = "the expected output"
        try:
            if refused := [case.id for case in ours if not assessor.accepts(case, case.expected)]:
                yield Doubt(Check.CHECKER, f"It rejects {trying} in {some(refused, 4)}.")
            for trying, spoil in _SPOILED.items():
                if fooled := _fooled(assessor, cases, spoil):
                    yield Doubt(Check.CHECKER, f"It accepts {trying} in {some(fooled, 4)}.")
        except GraderError as error:
            yield Doubt(Check.CHECKER, f"It breaks on {trying}: {error}")


def _fooled(
    assessor: Assessor, cases: list[Case], spoil: Callable[[bytes], bytes | None]
) -> list[str]:
    tried = [(case, output) for case in cases if (output := spoil(case.expected)) is not None]
    fooled = [case for case, output in tried if assessor.accepts(case, output)]
    if len(fooled) < len(tried):  # Under a validator, a short answer can happen to be right.
        fooled = [case for case in fooled if not isinstance(case.comparison, OutputValidator)]
    return [case.id for case in fooled]
