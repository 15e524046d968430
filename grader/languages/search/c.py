"""C and C++: the entry needs what it includes, and the files that define what those declare.

All are laid out in one folder, and each `#include "..."` is pointed at the file that it found.
An `#include <...>` finds a file there only if the system has no header of that name.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import PureWindowsPath
from posixpath import normpath

from grader.languages.search.c_unit import Unit, read_unit
from grader.languages.search.layout import Layout, Project, Start
from grader.languages.search.sources import Source, distance, edited, safe_name, written_in
from grader.model.digest import digest
from grader.model.programs import Language

Symbol = tuple[str, str]
"""A class or namespace, if one was written out, and a name."""

_MAIN = ("", "main")


class CProject(Project):
    @cached_property
    def _read(self) -> dict[Source, Unit]:
        return {}

    def can_start(self, source: Source) -> bool:
        return bool(self.unit(source).mains)

    def called_by(self, driver: Source) -> list[Source]:
        closure = _Closure(self, (), [driver])
        return [source for source in self.own if source in closure.includes or closure.uses(source)]

    def lay_out(self, start: Start, name: str | None, harness: Sequence[Source]) -> Layout:
        layout = Layout(self.language)
        entry = start.driver or start.source
        closure = _Closure(self, start.source.folder, [entry, *harness, start.source])
        closure.add_definitions()
        paths = _flat_paths(closure.includes, self.language)
        included = {header for found in closure.includes.values() for header in found.values()}
        compiled = set(written_in(closure.includes, (*self.language.extensions, ".c")))
        for source, path in paths.items():
            data = self._rewritten(source, closure, paths, keeps_main=source is entry)
            layout.add(path, source, data)
            if source is not entry and source in compiled and source not in included:
                layout.units.append(path)
            for include, header in closure.includes[source].items():
                layout.note_name(header, PureWindowsPath(include).name)
        layout.entry = paths[entry]
        if name and start.source.is_called(name) and not self.is_exactly(start.source, name):
            layout.note_name(start.source, name + self.language.extensions[0])
        return layout

    def unit(self, source: Source) -> Unit:
        if source not in self._read:
            # The compiler takes any bytes in strings and comments, so they must come back whole.
            self._read[source] = read_unit(source.data.decode("utf-8-sig", "surrogateescape"))
        return self._read[source]

    @cached_property
    def by_name(self) -> dict[str, list[Source]]:
        index = defaultdict(list)
        for source in self.everything:
            for name in {source.name, source.stems[-1] + source.extension}:
                index[name.casefold()].append(source)
        return index

    @cached_property
    def by_path(self) -> dict[str, Source]:
        return {source.path: source for source in self.everything if not source.staff}

    @cached_property
    def definers(self) -> dict[str, dict[Symbol, list[Source]]]:
        """By the name whose declaration calls for it: a function's own, or a member's class."""
        index: dict[str, dict[Symbol, list[Source]]] = defaultdict(dict)
        for source in written_in(self.everything, (*self.language.extensions, ".c")):
            for scope, name in sorted(self.unit(source).defined - {_MAIN}):
                index[scope or name].setdefault((scope, name), []).append(source)
        return index

    def _rewritten(
        self, source: Source, closure: "_Closure", paths: dict[Source, str], *, keeps_main: bool
    ) -> bytes:
        unit, found = self.unit(source), closure.includes[source]
        edits = [(m.span(1), paths[found[m[1]]]) for m in unit.includes if m[1] in found]
        if not keeps_main:
            spare = f"main_of_{digest(paths[source])[:8]}"
            edits += [(match.span(), spare) for match in unit.mains]
        return edited(unit.text, edits).encode(errors="surrogateescape")


class _Closure:
    def __init__(self, project: CProject, folder: tuple[str, ...], roots: Sequence[Source]) -> None:
        self.includes: dict[Source, dict[str, Source]] = {}
        """For each file that is needed, the file that each of its includes found."""
        self._project, self._folder = project, folder
        self._staff = {source.name: source for source in roots if source.staff}
        self._nearest: dict[str, Source | None] = {}
        self._wanted: set[str] = set()
        self._queue: deque[str] = deque()
        self._defined: set[Symbol] = set()
        self._static: set[str] = set()
        self._take(roots)

    def uses(self, source: Source) -> bool:
        symbols = self._project.unit(source).defined - self._defined
        return any((scope or name) in self._wanted for scope, name in symbols)

    def add_definitions(self) -> None:
        while self._queue:
            for symbol, sources in self._project.definers.get(self._queue.popleft(), {}).items():
                if symbol not in self._defined:
                    fitting = [source for source in sources if self._fits(source, symbol)]
                    self._take(sorted(fitting, key=self._rank)[:1])

    def _fits(self, source: Source, symbol: Symbol) -> bool:
        """Another exercise's program may well have a class or a function of the same name."""
        unit, (scope, name) = self._project.unit(source), symbol
        if self._shares_header(source):
            return not unit.mains or unit.defined & self._defined <= {_MAIN}
        return not (unit.mains or scope or name in self._static)

    def _shares_header(self, source: Source) -> bool:
        includes = self._project.unit(source).includes
        return any(self._include(source, match) in self.includes for match in includes)

    def _rank(self, source: Source) -> tuple[object, ...]:
        has_main = bool(self._project.unit(source).mains)
        near = distance(source, self._folder)
        return has_main, not self._shares_header(source), near, len(source.name)

    def _companions(self, header: Source) -> list[Source]:
        """`heap.cpp` beside `heap.h`, whose overloads and friends no pattern can follow."""
        stem = header.path.rpartition(".")[0]
        paths = [stem + extension for extension in self._project.language.extensions]
        found = filter(None, map(self._project.by_path.get, paths))
        return [source for source in found if not self._project.unit(source).mains][:1]

    def _take(self, sources: Iterable[Source]) -> None:
        queue = list(sources)
        for source in queue:
            if source in self.includes:
                continue
            unit = self._project.unit(source)
            found = {match[1]: self._include(source, match) for match in unit.includes}
            self.includes[source] = {name: header for name, header in found.items() if header}
            for header in self.includes[source].values():
                queue += [header, *self._companions(header)]
            self._defined |= unit.defined
            self._static |= unit.static
            # C lets a function be called without a declaration.
            wanted = unit.declared | unit.called if source.extension == ".c" else unit.declared
            self._queue += sorted(wanted - self._wanted)
            self._wanted |= wanted

    def _include(self, source: Source, include: re.Match[str]) -> Source | None:
        found = self._find(source, include[1].replace("\\", "/"))
        # A likeness is not enough in angle brackets: `<math.h>` does not mean one's own `Math.h`.
        is_exact = found and found.extension and found.name == include[1]
        return found if is_exact or include[0].endswith('"') else None

    def _find(self, source: Source, name: str) -> Source | None:
        base = name.rpartition("/")[2]
        beside = self._project.by_path.get(normpath("/".join([*source.folder, name])))
        if base in self._staff or (beside and not source.staff):
            return self._staff.get(base, beside)
        if base not in self._nearest:
            self._nearest[base] = min(
                self._project.by_name.get(base.casefold(), ()),
                key=lambda found: (distance(found, self._folder), found.name != base),
                default=None,
            )
        return self._nearest[base]


def _flat_paths(sources: Iterable[Source], language: Language) -> dict[Source, str]:
    paths: dict[Source, str] = {}
    taken: set[str] = set()
    for source in sources:
        extension = source.extension
        if extension not in language.extensions:
            extension = extension.lower()
        path = safe_name(source.stems[0] + extension)
        if path.casefold() in taken:
            path = f"{len(paths)}-{path}"
        taken.add(path.casefold())
        paths[source] = path
    return paths
