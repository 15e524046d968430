"""Python: the entry needs the modules that it imports.

Imports are read with patterns, not parsed: a file with a syntax error must still be found, and a
module too many does no harm, since it is never run.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from posixpath import normpath

from grader.languages.search.layout import Layout, Project, Start
from grader.languages.search.sources import Source, distance, loosely, safe_name

Module = tuple[str, ...]

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from\b[ \t]*(?P<base>[\w.]+)[ \t]*)?\bimport\b[ \t]*"
    r"(?P<names>\([^()]*\)|[^\n;#]*)",
    re.MULTILINE,
)
_IS_TEST = re.compile(r"test.*|.*_tests?|conftest|setup", re.IGNORECASE)
_COMMENT = re.compile(r"#.*")
_LITERAL = re.compile(r"""(?<=["'])[\w./ -]{1,100}(?=["'])""")
_LOADS_BY_NAME = re.compile(r"\b(?:__file__|__import__|importlib|runpy)\b")
_DECLARES_ENCODING = re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=][ \t]*(?![ \t]|utf)", re.IGNORECASE)
_DEEPEST_PACKAGE = 10


class PythonProject(Project):
    def programs(self) -> list[Source]:
        """Those that nothing imports, tests aside."""
        scripts = [source for source in self.own if source.name != "__init__.py"]
        scripts = [s for s in scripts if not _IS_TEST.fullmatch(s.stems[-1])] or scripts
        imported = {
            loosely(module[-1])
            for source in scripts
            for module in _imports(source, package=("",))
            if not source.is_called(module[-1])
        }
        return [s for s in scripts if imported.isdisjoint(map(loosely, s.stems))] or scripts

    def called_by(self, driver: Source) -> list[Source]:
        found = (s for module in set(_imports(driver, ())) for s in self._matches(module))
        return [source for source in found if not source.staff]

    def lay_out(self, start: Start, name: str | None, harness: Sequence[Source]) -> Layout:
        layout = Layout(self.language)
        placed = {source.path: source for source in harness}
        if start.driver:
            layout.entry = start.driver.name
            placed[layout.entry] = start.driver
        if harness or not start.driver:
            own_name = f"{name or safe_name(start.source.stems[0])}.py"
            layout.entry = layout.entry or own_name
            placed.setdefault(own_name, start.source)
            if name and start.source.is_called(name):
                layout.note_name(start.source, own_name)

        queue = list(placed)
        seen: dict[Module, Source | None] = {}
        for path in queue:
            source = placed[path]
            data = _runnable(source, layout) if path.endswith(".py") else source.data
            layout.add(path, source, data)
            for found_path, found in self._needs(path, source, start.source, seen, layout):
                if found_path not in placed:
                    placed[found_path] = found
                    queue.append(found_path)
        return layout

    def _needs(
        self,
        path: str,
        source: Source,
        entry: Source,
        seen: dict[Module, Source | None],
        layout: Layout,
    ) -> Iterator[tuple[str, Source]]:
        if not path.endswith(".py"):
            return
        package = tuple(path.split("/")[:-1])
        for module in _imports(source, package):
            parent = seen.get(module[:-1])
            if module in seen or (parent and not _is_package(parent)):
                continue
            found = seen[module] = self._resolve(module, entry, layout)
            if found:
                yield "/".join(module) + ("/__init__.py" if _is_package(found) else ".py"), found
        for literal in _literals(source):
            beside = normpath("/".join([*package, literal]))
            found = self._by_path.get(normpath("/".join([*source.folder, literal])))
            if found and not beside.startswith(("../", "/")):
                yield beside, found

    def _resolve(self, module: Module, entry: Source, layout: Layout) -> Source | None:
        """Look beside the entry, and then wherever an IDE or `sys.path` might have looked."""
        matches = self._matches(module)
        if module[1:]:
            # `from lib import Heap` more likely means a class than the module `heap`.
            matches = [source for source in matches if _module_path(source)[-1] == module[-1]]
        if module[0] in sys.stdlib_module_names:
            # Only what would hide the standard module on the student's own machine may do so.
            matches = [
                source
                for source in matches
                if _module_path(source) == (*(() if source.staff else entry.folder), *module)
            ]
        if not matches:
            return None
        wanted = f"{module[-1]}.py"
        best = min(matches, key=lambda s: (distance(s, entry.folder), s.name != wanted))
        if not _is_package(best) and best is not entry:
            layout.note_name(best, wanted)
            layout.note_rivals(best, matches, entry.folder, wanted)
        return best

    def _matches(self, module: Module) -> list[Source]:
        return self._by_module.get(tuple(map(loosely, module)), [])

    @cached_property
    def _by_module(self) -> dict[Module, list[Source]]:
        """Each file under every dotted name that it has from some folder above it."""
        index = defaultdict(list)
        for source in self.sources:
            parts = tuple(map(loosely, _module_path(source)[-_DEEPEST_PACKAGE:]))
            for first in range(len(parts)):
                index[parts[first:]].append(source)
        return index

    @cached_property
    def _by_path(self) -> dict[str, Source]:
        return {source.path: source for source in reversed(self.everything)}


def _is_package(source: Source) -> bool:
    return source.stems[-1] == "__init__"


def _module_path(source: Source) -> Module:
    return source.folder if _is_package(source) else (*source.folder, source.stems[-1])


def _imports(source: Source, package: Module) -> Iterator[Module]:
    """Every module that the source may import, with the packages above each."""
    for dotted in _dotted_names(source):
        level = len(dotted) - len(dotted.lstrip("."))
        if level > len(package):
            continue
        base = package[: len(package) - level + 1] if level else ()
        parts = (*base, *filter(None, dotted.split(".")))[:_DEEPEST_PACKAGE]
        yield from (parts[:length] for length in range(1, len(parts) + 1))


def _dotted_names(source: Source) -> Iterator[str]:
    text = re.sub(r"\\\r?\n", " ", source.text)
    for match in _IMPORT.finditer(re.sub(r"(?m)^[ \t]*#.*", "", text)):
        base = (match["base"] or "")[:200]
        yield base
        for item in _COMMENT.sub("", match["names"]).split(","):
            if name := re.search(r"\w[\w.]*", item):
                yield base + ("." if base.strip(".") else "") + name[0]
    yield from (word for word in _literals(source) if word.replace(".", "").isidentifier())


def _literals(source: Source) -> list[str]:
    """The strings that may name a module or a data file, if the source loads any by name."""
    return _LITERAL.findall(source.text) if _LOADS_BY_NAME.search(source.text) else []


def _runnable(source: Source, layout: Layout) -> bytes:
    if source.is_utf8 or _DECLARES_ENCODING.match(source.data[:400]):
        return source.data
    layout.note_encoding(source)
    return source.text.encode()
