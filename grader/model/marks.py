"""What people decided about a class: marks, comments, overrides and closed attempts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

from grader.model.errors import Location
from grader.model.grades import Status
from grader.model.handins import HandIn

STAMP_LENGTH = 10


def stamp(hand_in: HandIn | None) -> str:
    """Name a hand-in's content briefly, so that a decision can say what it was about."""
    return hand_in.digest[:STAMP_LENGTH] if hand_in else "none"


@dataclass(frozen=True, slots=True)
class Comment:
    """Written once, given to any number of students."""

    id: str
    text: str
    points: Fraction = Fraction(0)
    """Added to the part that it is given on."""
    about: str | None = None
    """The question or exercise for which it is offered; None means all."""


@dataclass(frozen=True, slots=True)
class Mark:
    """One marker's word on one question or exercise."""

    marker: str
    part: str
    points: Fraction | None = None
    """What the comments' points are added to. None means full points for a question, and what the
    cases gave for an exercise."""
    comments: tuple[Comment, ...] = ()
    note: str = ""
    hand_in: str | None = None
    """The stamp of what was marked; None, as typed by hand, fits any hand-in of the attempt."""
    revision: int = 1
    """The highest replaces the others. Equals that disagree are a conflict."""

    def fits(self, hand_in: HandIn | None) -> bool:
        return self.hand_in in (None, stamp(hand_in))


@dataclass(frozen=True, slots=True)
class Override:
    author: str
    at: datetime
    reason: str
    points: Fraction | None
    """None takes back the overrides before it."""
    status: Status | None = None
    """None leaves passing to the rules."""
    hand_in: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """How a closed attempt ended for one student."""

    attempt: int
    status: Status
    points: Fraction | None
    hand_in: str
    parts: Mapping[str, Fraction] = field(default_factory=dict)
    """Points by `exercise/group` and marked question; by `exercise`, what comments added."""
    approved: frozenset[str] = frozenset()
    """The exercises, groups and questions that need not be done again."""
    overridden: bool = False
    notes: tuple[str, ...] = ()
    name: str = ""
    replaced: str = ""
    """The stamp of what the student sent, if a TA's replacement was graded."""


@dataclass(frozen=True, slots=True)
class Marks:
    """Everything that counts in the open attempt. The mappings go by student."""

    marks: Mapping[str, tuple[Mark, ...]] = field(default_factory=dict)
    overrides: Mapping[str, Override] = field(default_factory=dict)
    """The latest for each student."""
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    handed_in: Mapping[str, datetime] = field(default_factory=dict)
    """Times that a marker typed, in place of the platform's."""
    mentions: Mapping[str, Location] = field(default_factory=dict)
    """Where a marker first names each student."""
    comments: Mapping[str, Comment] = field(default_factory=dict)
    """By id."""
    attempt: int = 1
    deadline: datetime | None = None
    """Of the open attempt, unless it is the first."""
    records: Mapping[str, Record] = field(default_factory=dict)
    """From the attempt before the open one."""
