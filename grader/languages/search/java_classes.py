"""Follows the names in Java files to the files that declare them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.languages.search.java_unit import Unit, read_unit
from grader.languages.search.layout import Layout
from grader.languages.search.sources import Source, distance, safe_name

Class = tuple[str, str]
"""A package and a simple name."""

# A student's class of such a name in another package is not what a file means by it.
_JDK_NAMES = frozenset(
    """ArrayDeque ArrayList Arrays BitSet Boolean Character Collection Collections Comparable
    Comparator Date Deque Double Error Exception File Formatter HashMap HashSet Integer Iterable
    Iterator LinkedList List Long Map Math Number Object Optional Path Point PriorityQueue Process
    Queue Random Reader Record Runnable Scanner Set Stack Stream String System Thread Timer TreeMap
    TreeSet Vector Writer""".split()  # noqa: SIM905
)


@dataclass(frozen=True, eq=False, slots=True)
class JavaFile:
    source: Source
    unit: Unit

    @classmethod
    def of(cls, source: Source) -> "JavaFile":
        return cls(source, read_unit(source.text))

    @property
    def name(self) -> str:
        """What the file must be called for the compiler, less `.java`."""
        types, stem = self.unit.types, self.source.stems[-1]
        if not types or ("" in self.unit.mains and not self.unit.public):
            return safe_name(stem).replace("-", "_").replace(".", "_")
        return self.unit.public or (stem if stem in types else types[0])

    @property
    def classes(self) -> tuple[str, ...]:
        """A file too broken to declare any stands for its name, so that its errors are shown."""
        return self.unit.types or (self.name,)


class Closure:
    """The files that some files need. Of two that declare a class, the nearer to `anchor` wins."""

    def __init__(self, files: Iterable[JavaFile], anchor: JavaFile, layout: Layout) -> None:
        self.files: dict[JavaFile, None] = {}
        self.crosses_packages = False
        """Whether a file uses a class of another package without importing it."""
        self._anchor, self._layout = anchor, layout
        self._declaring: dict[str, dict[str, list[JavaFile]]] = defaultdict(dict)
        for file in files:
            for name in file.classes:
                self._declaring[name].setdefault(self.package_of(file), []).append(file)
        self._nearest: dict[Class, JavaFile] = {}
        self._held: set[Class] = set()
        self._known_names: set[str] = set()
        self._wanted: deque[Class] = deque()
        self._strays: deque[str] = deque()

    def package_of(self, file: JavaFile) -> str:
        """Staff files that name no package join the student's."""
        return file.unit.package or (self._anchor.unit.package if file.source.staff else "")

    def follow(self, roots: Sequence[JavaFile], *, quoted: Iterable[str] = ()) -> None:
        for root in roots:
            self._take(root)
        for name in sorted(quoted):
            self._want_simple(name, {}, [self._anchor.unit.package])
        while self._wanted or self._strays:
            if self._wanted:
                if (wanted := self._wanted.popleft()) not in self._held:
                    self._take_class(wanted)
            elif (name := self._strays.popleft()) not in self._known_names:
                self.crosses_packages = True
                choices = [(package, name) for package in self._declaring[name]]
                self._take_class(min(choices, key=lambda c: self._rank(self._nearest_of(c), name)))

    def _take_class(self, wanted: Class) -> None:
        package, name = wanted
        file = self._nearest_of(wanted)
        rivals = [other.source for other in self._declaring[name][package] if other.name == name]
        if file.name == name:
            folder = self._anchor.source.folder
            self._layout.note_rivals(file.source, rivals, folder, f"The class {name}")
        self._take(file)

    def _take(self, file: JavaFile) -> None:
        if file in self.files:
            return
        self.files[file] = None
        package = self.package_of(file)
        self._held.update((package, name) for name in file.classes)
        self._known_names.update(file.unit.nested)
        imports = list(file.unit.imports())
        imported = {name: origin for origin, name in imports}
        visible = [package, *(origin for origin, name in imports if name == "*")][:50]
        own = {*file.classes, *file.unit.nested}
        for chain in sorted(file.unit.chains()):
            if chain[0] not in own:
                self._want_simple(chain[0], imported, visible)
            for qualified in self._qualified(chain):
                self._want(qualified)

    def _want_simple(self, name: str, imported: Mapping[str, str], visible: Sequence[str]) -> None:
        if name not in self._declaring or name in imported:
            return
        package = next((p for p in visible if p in self._declaring[name]), None)
        if package is not None:
            self._want((package, name))
        elif name not in _JDK_NAMES and name[0].isupper() and not name.isupper():
            self._strays.append(name)

    def _qualified(self, chain: tuple[str, ...]) -> Iterator[Class]:
        for length, name in enumerate(chain[1:], start=1):
            if name in self._declaring and ".".join(chain[:length]) in self._declaring[name]:
                yield ".".join(chain[:length]), name

    def _want(self, wanted: Class) -> None:
        # A class without a file of its own waits: a file that is needed anyway may declare it.
        if self._nearest_of(wanted).name == wanted[1]:
            self._wanted.appendleft(wanted)
        else:
            self._wanted.append(wanted)

    def _nearest_of(self, wanted: Class) -> JavaFile:
        if wanted not in self._nearest:
            package, name = wanted
            files = self._declaring[name][package]
            self._nearest[wanted] = min(files, key=lambda file: self._rank(file, name))
        return self._nearest[wanted]

    def _rank(self, file: JavaFile, name: str) -> tuple[object, ...]:
        near = distance(file.source, self._anchor.source.folder)
        return near, file.source.name != f"{name}.java", file.name != name, bool(file.unit.mains)
