"""C and C++: the entry needs what it includes, and the files that define what those declare.

All are laid out in one folder, and each `#include "..."` is pointed at the file that it found.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from posixpath import normpath

from grader.languages.search.c_unit import Unit, read_unit
from grader.languages.search.layout import Layout, Project, Start
from grader.languages.search.sources import Source, distance, safe_name, written_in
from grader.model.programs import Language

Symbol = tuple[str, str]


class CProject(Project):
    def __init__(self, language: Language, sources: Sequence[Source]) -> None:
        super().__init__(language, sources)
        self._read: dict[Source, Unit] = {}

    def can_start(self, source: Source) -> bool:
        return bool(self.unit(source).mains)

    def called_by(self, driver: Source) -> list[Source]:
        closure = _Closure(self, (), [driver])
        return [source for source in self.own if source in closure.includes or closure.uses(source)]

    def lay_out(self, start: Start, name: str | None, harness: Sequence[Source]) -> Layout:
        layout = Layout(self.language)
        entry = start.driver or start.source
        closure = _Closure(self, start.source.folder, [entry, *harness])
        closure.add_definitions()
        paths = _flat_paths(closure.includes, self.language)
        included = {header for found in closure.includes.values() for header in found.values()}
        compiled = set(written_in(closure.includes, (*self.language.extensions, ".c")))
        for source, path in paths.items():
            data = self._rewritten(source, closure, paths, keeps_main=source is entry)
            layout.add(path, source, data)
            if source is not entry and source in compiled and source not in included:
                layout.units.append(path)
            if source is not start.source and len(source.stems) > 1:
                layout.note_name(source, path)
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
            for scope, name in sorted(self.unit(source).defined - {("", "main")}):
                index[scope or name].setdefault((scope, name), []).append(source)
        return index

    def _rewritten(
        self, source: Source, closure: "_Closure", paths: dict[Source, str], *, keeps_main: bool
    ) -> bytes:
        unit, found = self.unit(source), closure.includes[source]
        edits = [(m.span(1), paths[found[m[1]]]) for m in unit.includes if m[1] in found]
        if not keeps_main:
            spare = f"main_of_{safe_name(paths[source]).encode().hex()}"
            edits += [(match.span(), spare) for match in unit.mains]
        pieces, done = [], 0
        for (start, end), replacement in sorted(edits):
            pieces += [unit.text[done:start], replacement]
            done = end
        return "".join([*pieces, unit.text[done:]]).encode(errors="surrogateescape")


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
        self._take(roots)

    def uses(self, source: Source) -> bool:
        symbols = self._project.unit(source).defined - self._defined
        return any((scope or name) in self._wanted for scope, name in symbols)

    def add_definitions(self) -> None:
        while self._queue:
            for symbol, sources in self._project.definers.get(self._queue.popleft(), {}).items():
                if symbol not in self._defined:
                    self._take([min(sources, key=self._rank)])

    def _rank(self, source: Source) -> tuple[object, ...]:
        unit = self._project.unit(source)
        shares_header = any(self._include(source, m[1]) in self.includes for m in unit.includes)
        near = distance(source, self._folder)
        return bool(unit.mains), not shares_header, near, len(source.stems), len(source.name)

    def _take(self, sources: Iterable[Source]) -> None:
        queue = list(sources)
        for source in queue:
            if source in self.includes:
                continue
            unit = self._project.unit(source)
            found = {match[1]: self._include(source, match[1]) for match in unit.includes}
            self.includes[source] = {name: header for name, header in found.items() if header}
            queue += self.includes[source].values()
            self._defined |= unit.defined
            # C lets a function be called without a declaration.
            wanted = unit.declared | unit.called if source.extension == ".c" else unit.declared
            self._queue += sorted(wanted - unit.static - self._wanted)
            self._wanted |= wanted - unit.static

    def _include(self, source: Source, name: str) -> Source | None:
        name = name.replace("\\", "/")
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
        path = safe_name(source.stems[-1] + extension)
        if path.casefold() in taken:
            path = f"{len(paths)}/{path}".replace("/", "-")
        taken.add(path.casefold())
        paths[source] = path
    return paths
