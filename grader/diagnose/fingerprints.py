"""Fingerprints: equal for failures that are the same, form aside. The prefix tells the kind.

They are stored in lock files and student kits, so an answer's is a hash and never its text.
"""

from collections.abc import Iterable

from grader.diagnose.form.values import Reader
from grader.diagnose.quoting import decode
from grader.model.cases import Case, LinesInAnyOrder, Tokens
from grader.model.digest import digest
from grader.model.outcomes import Cause

ANSWER = "answer:"
BRIEF_ANSWER = "brief:"
"""So short that programs with different mistakes often agree on it."""
FORM = "form:"
NOTHING = "nothing"
CRASH = "crash:"
TOO_DEEP = f"{CRASH}recursion"
COMPUTING = "time:computing"
WAITING = "time:waiting"
OUT_OF_MEMORY = "limit:memory"

_BRIEF_WORDS = 2
_MOST_READ_BYTES = 1 << 20


def of_form(causes: Iterable[Cause]) -> str:
    return FORM + "+".join(cause.form.value for cause in causes)


def of_answer(case: Case, tidied: bytes, essence: str | None) -> str:
    words = len(tidied.split(None, _BRIEF_WORDS))
    if not words:
        return NOTHING
    prefix = ANSWER if words > _BRIEF_WORDS else BRIEF_ANSWER
    return prefix + digest(_values(case, tidied) if essence is None else essence)[:16]


def _values(case: Case, output: bytes) -> str | bytes:
    if len(output) > min(8 * len(case.expected) + 64 * 1024, _MOST_READ_BYTES):
        return output.translate(None, b" \t\r\n")
    reader = Reader(decode(case.expected))
    keys = [reader.read(line).key for line in map(str.strip, decode(output).split("\n")) if line]
    if isinstance(case.comparison, LinesInAnyOrder):
        keys.sort()
    return (" " if isinstance(case.comparison, Tokens) else "\n").join(keys)
