"""What one student or group sent, before anything is opened."""

from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from grader.intake.entries import Entry
from grader.model.findings import Finding


@dataclass(frozen=True, slots=True)
class Sender:
    """Who the download says that a parcel is from."""

    id: str
    name: str = ""
    email: str = ""


@dataclass(frozen=True, slots=True)
class Parcel:
    origin: str
    """Its path among the hand-ins, by which a TA refers to it."""
    senders: tuple[Sender, ...]
    parts: tuple[Entry, ...]
    platform: str = "folder"
    platform_id: str = ""
    platform_folder: str = ""
    handed_in_at: datetime | None = None
    marked_late: bool = False
    deadline: datetime | None = None
    sequence: float | None = None
    """Higher for a later attempt, where the platform tells."""
    lacks_files: str = ""
    """Why there is nothing to run, when the platform shows why."""
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True, slots=True)
class Listing:
    """The entries of one folder or archive, for a layout to pick its own from."""

    entries: list[Entry]
    zone: ZoneInfo
    path: str = ""
    """Where it lies among the hand-ins; ends in `/` unless empty."""
    expected: bool = False
    """Whether there is other reason than the entries' names to take it for a download."""


@dataclass(slots=True)
class Sorted:
    parcels: list[Parcel] = field(default_factory=list)
    rest: list[Entry] = field(default_factory=list)
