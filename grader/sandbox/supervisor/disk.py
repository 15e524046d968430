"""Measures what a program has written."""

import os
import stat

ENTRY_BYTES = 4096
"""The least that a file or folder counts for, so that a million empty ones pass a limit too."""


def measure(folders: list[str], output_file: str | None, enough: int) -> tuple[int, int]:
    """The bytes in the output file, and in all else. Follows no link; stops past `enough`."""
    output = other = 0
    pending = list(folders)
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    status = _status(entry)
                    if status is None:
                        continue
                    if entry.path == output_file and stat.S_ISREG(status.st_mode):
                        output = status.st_size
                        continue
                    other += max(status.st_size, ENTRY_BYTES)
                    if other > enough:
                        return output, other
                    if stat.S_ISDIR(status.st_mode):
                        pending.append(entry.path)
        except OSError:
            continue  # The program may be moving or closing folders as we look.
    return output, other


def _status(entry: os.DirEntry[str]) -> os.stat_result | None:
    try:
        return entry.stat(follow_symlinks=False)
    except OSError:
        return None
