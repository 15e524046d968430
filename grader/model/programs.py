"""A program as it is built and run, and the language that says how."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Files = Mapping[str, bytes]
"""Contents by relative path, with `/` between folders."""


@dataclass(frozen=True, slots=True)
class Language:
    id: str
    name: str
    extensions: tuple[str, ...]
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    time_factor: float = 1.0
    install: str = ""


@dataclass(frozen=True, slots=True)
class Program:
    """Exactly what one entry point needs, laid out for building."""

    language: Language
    entry: str
    files: Files
    origins: Mapping[str, str] = field(default_factory=dict)
    """For each of the student's own files, its path in the hand-in. Staff files are not here."""


@dataclass(frozen=True, slots=True)
class Harness:
    """Staff files that are built with a hand-in and take over as its entry point."""

    program: str
    files: Files
