"""Builds and runs programs, with toolchains that have proved themselves in the sandbox."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, RLock

from grader.languages.built import BuildFailed, Built, build_limits
from grader.languages.cache import cache_folder, publish_folder
from grader.languages.installation import (
    PYTHON,
    Installation,
    MissingToolchain,
    how_to_install,
    locate,
)
from grader.model.digest import digest
from grader.model.errors import GraderError, StaffError
from grader.model.execution import MIB, Execution, Limits
from grader.model.programs import Files, Language, Program
from grader.sandbox import Confinement, Sandbox

_GREETING = b"hello\n"
_PROOF_LIMITS = Limits(cpu_seconds=20, wall_seconds=120, memory_bytes=512 * MIB)


@dataclass(frozen=True, slots=True)
class Toolchain:
    version: str
    installation: Installation


class Runner:
    """A context manager that any number of threads may share."""

    def __init__(
        self, confinement: Confinement, *, private: Sequence[Path] = (), cold_start: bool = False
    ) -> None:
        self.confinement = confinement
        self._private = tuple(private)
        self._cold_start = cold_start
        self._resources = ExitStack()
        self._lock = Lock()
        self._language_locks: dict[Language, RLock] = defaultdict(RLock)
        self._toolchains: dict[Language, Toolchain | MissingToolchain] = {}
        self._proved: set[Language] = set()
        self._sandboxes: set[Sandbox] = set()
        self._aborted = False

    def __enter__(self) -> "Runner":
        self._cache = self._resources.enter_context(cache_folder())
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def toolchain(self, language: Language) -> Toolchain:
        """Raises MissingToolchain. Starts no process once the toolchain has been proved."""
        with self._lock_of(language):
            if language not in self._toolchains:
                try:
                    self._toolchains[language] = self._recall(language)
                except MissingToolchain as error:
                    self._toolchains[language] = error
            found = self._toolchains[language]
        if isinstance(found, MissingToolchain):
            raise MissingToolchain(*found.args)
        return found

    def prove(self, language: Language) -> Toolchain:
        """Like `toolchain`, but does not take an earlier run's word that it works."""
        with self._lock_of(language):
            toolchain = self.toolchain(language)
            if language not in self._proved:
                self._self_test(language, toolchain.installation)
            return toolchain

    def check_limits(self, language: Language, limits: Limits) -> None:
        if limits.memory_bytes < language.least_memory_mib * MIB:
            raise StaffError(
                f"A memory limit of {limits.memory_bytes / MIB:g} MiB is too low for "
                f"{language.name} to start. Raise `limits.memory` to at least "
                f"{language.least_memory_mib}MiB, or leave {language.id} out of `languages`."
            )

    @contextmanager
    def start(self, program: Program) -> Iterator[Built]:
        """Build the program, or raise BuildFailed."""
        installation = self.toolchain(program.language).installation
        with ExitStack() as stack:
            try:
                built = stack.enter_context(self._build(program, installation))
            except BuildFailed:
                self.prove(program.language)
                raise
            yield built

    def abort(self) -> None:
        """End all that is running, and start nothing more."""
        with self._lock:
            self._aborted = True
            for sandbox in self._sandboxes:
                sandbox.abort()

    @contextmanager
    def _build(self, program: Program, installation: Installation) -> Iterator[Built]:
        language = program.language
        with self._sandbox(program.files, installation) as sandbox:
            built = Built(program, installation, sandbox)
            if language.build:
                limits = build_limits(language)
                command = built.command(language.build, limits)
                execution = sandbox.build(command, limits, installation.environment)
                if not execution.succeeded:
                    raise BuildFailed(execution)
            yield built

    @contextmanager
    def _sandbox(self, files: Files, installation: Installation) -> Iterator[Sandbox]:
        with Sandbox(
            self.confinement,
            files=files,
            readable=installation.readable,
            private=self._private,
            warm_python=None if self._cold_start else installation.programs.get(PYTHON),
        ) as sandbox:
            with self._lock:
                if self._aborted:
                    raise GraderError("The run was stopped.")
                self._sandboxes.add(sandbox)
            try:
                yield sandbox
            finally:
                with self._lock:
                    self._sandboxes.remove(sandbox)

    def _lock_of(self, language: Language) -> RLock:
        with self._lock:
            return self._language_locks[language]

    def _recall(self, language: Language) -> Toolchain:
        installation = locate(language, self._cache)

        def fill(folder: Path) -> None:
            self._self_test(language, installation)
            (folder / "version").write_bytes(self._version(language, installation))

        key = digest(repr(language), installation.stamp, repr(self.confinement))
        proof = publish_folder(self._cache / f"proof-{key}", fill)
        return Toolchain((proof / "version").read_bytes().decode(errors="replace"), installation)

    def _self_test(self, language: Language, installation: Installation) -> None:
        if language.self_test:
            try:
                with self._build(_self_test_program(language), installation) as built:
                    execution = built.execute(stdin=_GREETING, limits=_PROOF_LIMITS)
            except BuildFailed as failure:
                raise _broken(language, "build", failure.execution) from None
            if not execution.succeeded or execution.stdout.strip() != _GREETING.strip():
                raise _broken(language, "run", execution)
        self._proved.add(language)

    def _version(self, language: Language, installation: Installation) -> bytes:
        if not language.version:
            return f"{language.name} {installation.stamp[:8]}".encode()
        with self._sandbox({}, installation) as sandbox:
            built = Built(_self_test_program(language), installation, sandbox)
            command = built.command(language.version, _PROOF_LIMITS)
            execution = sandbox.run(command, limits=_PROOF_LIMITS, env=installation.environment)
        if not execution.succeeded:
            raise _broken(language, "print its version, let alone run", execution)
        return (execution.stdout or execution.stderr).strip().partition(b"\n")[0]


def _self_test_program(language: Language) -> Program:
    entry = f"Main{language.extensions[0]}"
    return Program(language, entry, {entry: language.self_test.encode()})


def _broken(language: Language, verb: str, execution: Execution) -> MissingToolchain:
    said = " ".join((execution.stderr or execution.stdout).decode(errors="replace").split())
    if execution.exceeded:
        said = f"it went over the {execution.exceeded.value} limit"
    return MissingToolchain(
        f"{language.name} cannot {verb} a tiny program in the sandbox "
        f"({said[:300] or f'no output, exit code {execution.exit_code}'}). If it needs files from "
        f"outside its own folder, list those under `languages.{language.id}.readable` in "
        f"course.yaml.{how_to_install(language)}"
    )
