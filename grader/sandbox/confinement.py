"""The levels of confinement, and which of them this machine offers."""

from dataclasses import dataclass
from enum import Enum


class Level(Enum):
    BUBBLEWRAP = "bubblewrap"
    LANDLOCK = "landlock"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Confinement:
    level: Level

    def describe(self) -> str:
        return "limits only"


UNCONFINED = Confinement(Level.NONE)


def strongest() -> Confinement:
    return UNCONFINED
