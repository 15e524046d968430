"""A program as it is built and run, and the language that says how."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Files = Mapping[str, bytes]
"""Contents by relative path, with `/` between folders."""


@dataclass(frozen=True, slots=True)
class Language:
    """One entry of `languages:`. docs/languages.md explains the keys and the placeholders."""

    id: str
    name: str
    extensions: tuple[str, ...]
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    time_factor: float = 1.0
    install: str = ""
    version: tuple[str, ...] = ()
    self_test: str = ""
    build_seconds: float = 30.0
    build_memory_mib: int = 2048
    least_memory_mib: int = 1
    extra_memory_mib: int = 0
    out_of_memory: str = ""
    readable: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Program:
    """Exactly what one entry point needs, laid out for building."""

    language: Language
    entry: str
    """The path in `files` of the file that is started."""
    files: Files
    origins: Mapping[str, str] = field(default_factory=dict)
    """For each of the student's own files, its path in the hand-in. Staff files are not here.
    A line has the same number in both."""
    units: tuple[str, ...] = ()
    """What the compiler is given besides the entry. It finds the other files by itself."""
    main_class: str | None = None
    """With its package; for Java alone."""


@dataclass(frozen=True, slots=True)
class Harness:
    """Staff files that are built with a hand-in and take over as its entry point."""

    program: str
    files: Files
