"""A program in its sandbox: the language's commands filled in, and its limits applied."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from types import MappingProxyType

from grader.languages.definitions import PLACEHOLDER
from grader.languages.installation import PYTHON, Installation
from grader.model.cases import Case
from grader.model.execution import MIB, Execution, Limits, Resource
from grader.model.programs import Files, Language, Program
from grader.sandbox import Sandbox

_LARGEST_STACK_MIB = 256


class BuildFailed(Exception):
    """The program does not compile, with a toolchain that is known to work."""

    def __init__(self, execution: Execution) -> None:
        super().__init__((execution.stderr or execution.stdout).decode(errors="replace"))
        self.execution = execution


@dataclass(frozen=True, slots=True)
class Built:
    program: Program
    installation: Installation
    sandbox: Sandbox
    options: tuple[str, ...] = ()
    """For the runtime, to start it faster."""

    def run(self, case: Case) -> Execution:
        return self.execute(
            case.call.args,
            files=case.files,
            stdin=case.stdin,
            output_file=case.call.writes,
            limits=case.limits,
        )

    def execute(
        self,
        args: Sequence[str] = (),
        *,
        files: Files = MappingProxyType({}),
        stdin: bytes = b"",
        output_file: str | None = None,
        limits: Limits,
    ) -> Execution:
        """`limits` are the catalogue's: the language's time factor is applied here."""
        language = self.program.language
        limits = replace(
            limits,
            cpu_seconds=limits.cpu_seconds * language.time_factor,
            wall_seconds=limits.wall_seconds * language.time_factor,
        )
        start, *rest = self.command(language.run, limits, f"{self.sandbox.home}/")
        with_runtime = limits.memory_bytes + language.extra_memory_mib * MIB
        execution = self.sandbox.run(
            [start, *self.options, *rest, *args],
            files=files,
            stdin=stdin,
            output_file=output_file,
            limits=replace(limits, memory_bytes=with_runtime),
            env=self.installation.environment,
        )
        exceeded = Resource.MEMORY if _ran_out(execution, language) else execution.exceeded
        return replace(execution, limits=limits, exceeded=exceeded)

    def command(self, template: Sequence[str], limits: Limits, folder: str = "") -> list[str]:
        """Fill in a command, which finds the program's files in `folder`."""
        program, memory = self.program, limits.memory_bytes // MIB
        sources = [folder + path for path in (program.entry, *program.units)]
        values = {
            "entry": sources[0],
            "sources": " ".join(sources),
            "main": program.main_class or PurePosixPath(program.entry).stem,
            "home": str(self.sandbox.home),
            "tmp": str(self.sandbox.temporary),
            "memory": str(memory),
            "stack": str(max(1, min(memory // 4, _LARGEST_STACK_MIB))),
            "python": str(self.installation.programs.get(PYTHON, "python3")),
        }
        words = []
        for word in template:
            filled = PLACEHOLDER.sub(lambda match: values[match[1]], word)
            words += sources if word == "{sources}" else [filled]
        return [str(self.installation.programs.get(template[0], words[0])), *words[1:]]


def build_limits(language: Language) -> Limits:
    # The wall clock is generous, since a busy machine must not turn into a build error.
    return Limits(
        cpu_seconds=language.build_seconds,
        wall_seconds=language.build_seconds * 10,
        memory_bytes=language.build_memory_mib * MIB,
        disk_bytes=512 * MIB,
    )


def _ran_out(execution: Execution, language: Language) -> bool:
    """Whether the runtime, and not the sandbox, ended the program for want of memory."""
    if not language.out_of_memory or execution.exit_code == 0 or execution.exceeded:
        return False
    return bool(re.search(language.out_of_memory.encode(), execution.stderr, re.MULTILINE))
