"""A hand-in's files, and what they were called before a platform or a browser renamed them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from posixpath import splitext

from grader.model.programs import Files

_ADDED = re.compile(
    r"""(?: [-_][0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}    # Canvas
          | -\d{1,3}                                           # Canvas, Safari
          | [ _]?\(\d{1,3}\)                                   # Chrome, Firefox, Moodle
          | [ ]\d{1,3}                                         # macOS
          | (?:[ ]-)?[ ]\(?(?:copy|kopi|kopie)\)?              # file managers
        )$""",
    re.VERBOSE | re.IGNORECASE,
)
_JUNK_FOLDERS = frozenset({"__MACOSX", "__pycache__", ".git", ".ipynb_checkpoints"})

# A letter, unlike U+FFFD, so that a name that was saved as Latin-1 is still a name.
_UNKNOWN_LETTER = "\N{LATIN LETTER GLOTTAL STOP}"


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    data: bytes
    staff: bool = False

    @cached_property
    def folder(self) -> tuple[str, ...]:
        return tuple(self.path.split("/")[:-1])

    @cached_property
    def name(self) -> str:
        """Composed, since macOS stores `å` as two characters and source code has one."""
        return unicodedata.normalize("NFC", self.path.rpartition("/")[2])

    @cached_property
    def stems(self) -> tuple[str, ...]:
        """The name less its extension, and then with one added suffix after another taken off."""
        return _undecorated(self._parts[0])

    @property
    def extension(self) -> str:
        return self._parts[1]

    @cached_property
    def _parts(self) -> tuple[str, str]:
        stem, extension = splitext(_undecorated(self.name)[-1])
        inner_stem, inner_extension = splitext(_undecorated(stem)[-1])
        if inner_extension and extension.lower() in (".txt", inner_extension.lower()):
            return inner_stem, inner_extension
        return stem, extension

    @cached_property
    def text(self) -> str:
        text = self.data.decode("utf-8-sig", errors="replace")
        return text if self.is_utf8 else text.replace("\ufffd", _UNKNOWN_LETTER)

    @cached_property
    def is_utf8(self) -> bool:
        return len(self.data.decode(errors="ignore").encode()) == len(self.data)

    def is_called(self, stem: str) -> bool:
        """But for letter case, separators and added suffixes."""
        return any(loosely(own) == loosely(stem) for own in self.stems)


def sources_of(files: Files, *, staff: bool = False) -> list[Source]:
    sources = (Source(path, files[path], staff) for path in sorted(files))
    return [
        source
        for source in sources
        if not source.name.startswith("._") and _JUNK_FOLDERS.isdisjoint(source.folder)
    ]


def written_in(sources: Iterable[Source], extensions: Collection[str]) -> list[Source]:
    """Letter case is forgiven, except that `.C` is C++ and `.c` is C."""
    forgiven = {extension.lower() for extension in extensions} - {".c"}
    return [s for s in sources if s.extension in extensions or s.extension.lower() in forgiven]


def loosely(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).casefold()


def distance(source: Source, folder: tuple[str, ...]) -> tuple[bool, int, int]:
    """A sort key: the folder itself, then those below it, then those around it; staff last."""
    shared = 0
    for own, other in zip(source.folder, folder, strict=False):
        if own != other:
            break
        shared += 1
    return source.staff, -shared, len(source.folder)


def safe_name(name: str) -> str:
    """A file name that no compiler or shell takes for an option or for two words."""
    return re.sub(r"^[-+.]|[^\w.+-]", "_", name)[-60:].lstrip("-+")


def edited(text: str, edits: Iterable[tuple[tuple[int, int], str]]) -> str:
    """Replace spans that do not overlap, and keep every line's number."""
    pieces, done = [], 0
    for (start, end), replacement in sorted(edits):
        pieces += [text[done:start], replacement, "\n" * text.count("\n", start, end)]
        done = end
    return "".join([*pieces, text[done:]])


def _undecorated(name: str) -> tuple[str, ...]:
    names = [name]
    while len(names) < 6 and (shorter := _ADDED.sub("", names[-1])) not in ("", names[-1]):
        names.append(shorter)
    return tuple(names)
