"""Notices when a hand-in is saved."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

SECONDS_BETWEEN_LOOKS = 0.25


def saves(path: Path) -> Iterator[None]:
    """Yields at once, and again whenever `path` has changed and then stayed still."""
    checked, previous = None, _state(path)
    while True:
        current = _state(path)
        if current == previous != checked and path.exists():
            checked = current
            yield
        previous = current
        time.sleep(SECONDS_BETWEEN_LOOKS)


def _state(path: Path) -> dict[Path, tuple[int, int]]:
    state = {}
    for file in _files(path):
        try:
            status = file.stat()
        except OSError:  # Editors save by renaming, so a file can vanish for a moment.
            continue
        state[file] = status.st_mtime_ns, status.st_size
    return state


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__"))]
        yield from (Path(folder, name) for name in names if not name.startswith("."))
