"""One thing that the grader has to say about a hand-in or its failures."""

from dataclasses import dataclass

KNOWN_MISTAKE = "known-mistake"
MISSING_TOOLCHAIN = "missing-toolchain"
STALE_DECISIONS = frozenset({"conflicting-marks", "outdated-marks", "outdated-override"})
"""What people decided, and must look at again."""


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    message: str
    """Safe for the student to read: it quotes no case."""
    example: str = ""
    """Goes on from `message`, and may quote the case named by `case`."""
    case: str | None = None
    needs_review: bool = False
    """The grader cannot fairly decide until a person has looked."""
    topic: str = ""
    """Tells findings with one code apart, as a known mistake's id does."""

    @property
    def text(self) -> str:
        return f"{self.message} {self.example}".rstrip()
