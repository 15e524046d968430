"""The folder on the host that holds one sandbox's files."""

import atexit
import os
import subprocess
import tempfile
import threading
from functools import cache
from pathlib import Path

from grader.model.programs import Files
from grader.sandbox import folders
from grader.sandbox.identity import Identity

HOME, CASE, TEMPORARY, STDIN = "program", "case", "tmp", "stdin"

# After a kill -9 the programs take a moment to die, and may be writing still.
_JANITOR = (
    'read _; for _ in 1 2 3 4 5; do rmdir "$1" || [ ! -e "$1" ] && exit; '
    f'{folders.REMOVE}; [ -e "$1" ] && sleep 1; done'
)
_root_lock = threading.Lock()


class Scratch:
    def __init__(self, files: Files, identity: Identity | None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="", dir=root()))
        self.home, self.case, self.temporary = (
            f"{self.path}/{name}" for name in (HOME, CASE, TEMPORARY)
        )
        self._owner: tuple[int, int] | None = None
        self._stdin = os.open(self.path / STDIN, os.O_WRONLY | os.O_CREAT)
        try:
            os.fchmod(self._stdin, 0o644)
            builder = (identity.builder, identity.group) if identity else None
            if identity:
                os.chown(self.path, -1, identity.group)
                self.path.chmod(0o750)
            for folder in (self.home, self.case, self.temporary):
                folders.make(folder, builder)
            folders.write(self.home, files, mode=0o755, owner=builder)
        except BaseException:
            self.remove()
            raise

    def hand_to(self, owner: tuple[int, int] | None) -> None:
        self._owner = owner
        if owner:
            os.chown(self.case, *owner)
            os.chown(self.temporary, *owner)

    def lay_out(self, files: Files, stdin: bytes) -> None:
        """Leave nothing of the last case, not even the folders' times, and put this one there."""
        for folder in (self.case, self.temporary):
            os.chmod(folder, 0o755)
            folders.empty(folder)
            os.utime(folder)
        folders.write(self.case, files, mode=0o644, owner=self._owner)
        written = 0
        while written < len(stdin):
            written += os.pwrite(self._stdin, stdin[written:], written)
        os.ftruncate(self._stdin, written)

    def remove(self) -> None:
        os.close(self._stdin)
        folders.remove(str(self.path))


def root() -> Path:
    """This process's folder for all its sandboxes. It goes when the process does, by any death."""
    with _root_lock:
        return _make_root()


@cache
def _make_root() -> Path:
    path = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
    path.chmod(0o711)
    janitor = subprocess.Popen(
        ["/bin/sh", "-c", _JANITOR, "sh", path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        start_new_session=True,
    )
    atexit.register(janitor.communicate)
    return path
