"""The two ways a command can fail without a student being at fault."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file that a person wrote. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class StaffError(Exception):
    """The call, the catalogue or a staff file is wrong. The message says how to mend it."""

    def __init__(self, message: str, where: Location | None = None) -> None:
        super().__init__(f"{where}: {message}" if where else message)


class GraderError(Exception):
    """The grader, its sandbox or a checker broke. Never a student's zero, never a pass."""
