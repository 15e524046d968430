"""How much one hand-in may hold. Past a limit it is refused, and it alone."""

from dataclasses import dataclass

from grader.model.execution import MIB

LARGEST_HAND_IN = 200 * MIB
MOST_FILES = 5_000
"""Files and folders, junk aside."""
MOST_MEMBERS = 100_000
"""In a hand-in's archives, junk included."""
DEEPEST_ARCHIVE = 5
DEEPEST_FOLDER = 50
LONGEST_PATH = 800
"""In bytes."""

LARGEST_DOWNLOAD = 16_384 * MIB
MOST_DOWNLOAD_MEMBERS = 1_000_000


class TooLarge(Exception):
    """The text completes "The hand-in ..."."""


@dataclass(slots=True)
class Allowance:
    """A limit that is drawn on bit by bit. `refusal` has a place for the limit."""

    limit: int
    refusal: str
    unit: int = 1
    spent: int = 0

    @classmethod
    def of_bytes(cls, limit: int) -> "Allowance":
        return cls(limit, "unpacks to more than the limit of {:,} MiB", MIB)

    @classmethod
    def of_files(cls, limit: int) -> "Allowance":
        return cls(limit, "holds more than the limit of {:,} files and folders")

    def spend(self, amount: int) -> None:
        self.spent += amount
        if self.spent > self.limit:
            raise TooLarge(self.refusal.format(self.limit // self.unit))
