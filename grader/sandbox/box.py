"""One program's home, its build and its runs."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.model.execution import Execution, Limits, Resource, Usage
from grader.model.programs import Files
from grader.sandbox.confinement import Confinement


class Sandbox:
    def __init__(
        self,
        confinement: Confinement,
        *,
        files: Files,
        readable: Sequence[Path] = (),
        private: Sequence[Path] = (),
        warm_python: Path | None = None,
    ) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="grader-"))
        self.temporary = Path(tempfile.gettempdir())
        _write(self.home, files)

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.home)

    def abort(self) -> None:
        pass

    def collect(self) -> Files:
        return {
            str(p.relative_to(self.home)): p.read_bytes()
            for p in self.home.rglob("*")
            if p.is_file()
        }

    def build(
        self, command: Sequence[str], limits: Limits, env: Mapping[str, str] = {}
    ) -> Execution:
        return _run(command, self.home, b"", None, limits, env)

    def run(
        self,
        command: Sequence[str],
        *,
        limits: Limits,
        files: Files = {},
        stdin: bytes = b"",
        output_file: str | None = None,
        env: Mapping[str, str] = {},
    ) -> Execution:
        with tempfile.TemporaryDirectory() as folder:
            _write(Path(folder), files)
            return _run(command, Path(folder), stdin, output_file, limits, env)


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        (folder / name).chmod(0o755)


def _run(
    command: Sequence[str],
    folder: Path,
    stdin: bytes,
    output_file: str | None,
    limits: Limits,
    env: Mapping[str, str],
) -> Execution:
    start = time.monotonic()
    env = {"PATH": "/usr/local/bin:/usr/bin:/bin", "LC_ALL": "C.UTF-8", **env}
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            input=stdin,
            env=env,
            capture_output=True,
            timeout=limits.wall_seconds,
        )
    except subprocess.TimeoutExpired:
        return Execution(
            -9, b"", b"", None, Usage(wall_seconds=limits.wall_seconds), limits, Resource.WALL
        )
    written = (
        (folder / output_file).read_bytes()
        if output_file and (folder / output_file).is_file()
        else None
    )
    return Execution(
        done.returncode,
        done.stdout,
        done.stderr,
        written,
        Usage(wall_seconds=time.monotonic() - start),
        limits,
    )
