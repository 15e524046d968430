"""What a C or C++ file includes, declares and defines, as far as patterns can tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_NOT_CODE = re.compile(
    r"""//[^\n]*
      | /\*.*?(?:\*/|\Z)
      | \bR"(?P<mark>\w{0,16})\(.*?(?:\)(?P=mark)"|\Z)
      | "[^"\\\n]*(?:\\.[^"\\\n]*)*"?
      | (?<![0-9a-fA-F])'[^'\\\n]*(?:\\.[^'\\\n]*)*'?""",
    re.VERBOSE | re.DOTALL,
)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:[^\n\\]|\\\r?\n|\\)*", re.MULTILINE)
_INCLUDE = re.compile(r'[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]')
_MACRO = re.compile(r"#[ \t]*define[ \t]+(\w+)")
_OPENS_SCOPE = re.compile(r"\bnamespace\b|\bextern\s*$")
_CALL = re.compile(r"\b(\w+)\s*\(")
_FUNCTION = re.compile(r"(?:\b(\w+)\s*::\s*)?(~?\b(?:operator\b[^\w(]{0,8}|\w+))\s*\(")
_VARIABLE = re.compile(r"(?:\b(\w+)\s*::\s*)?\b(\w+)\s*(?:\[[^\[\]]*\]\s*)*(?:,|$)")
_TYPE = re.compile(r"\b(?:class|struct|namespace)\s+(\w+)")
_PRIVATE = re.compile(r"\b(?:static|typedef|using)\b")
_MAIN = re.compile(r"\bmain(?=\s*\()")


@dataclass(frozen=True, slots=True)
class Unit:
    text: str
    includes: tuple[re.Match[str], ...]
    """Group 1 is the name."""
    declared: frozenset[str]
    """Prototypes, `extern` variables and classes: what another file may have to define."""
    called: frozenset[str]
    defined: frozenset[tuple[str, str]]
    """Each with its class or namespace, if that was written out."""
    static: frozenset[str]
    """With the macros: names that no other file has to define."""
    mains: tuple[re.Match[str], ...]


def read_unit(text: str) -> Unit:
    code = _NOT_CODE.sub(_blank, text)
    includes = [_INCLUDE.match(text, line.start()) for line in _DIRECTIVE.finditer(code)]
    static = set(_MACRO.findall(code))
    code = _DIRECTIVE.sub(_blank, code)
    declared: set[str] = set()
    defined: set[tuple[str, str]] = set()
    for statement, has_body in _statements(code):
        head = statement.partition("=")[0] if "operator" not in statement else statement
        function = _FUNCTION.search(head)
        names = [function.groups("")] if function else _VARIABLE.findall(head)
        if not function and has_body and "=" not in statement:
            declared.update(_TYPE.findall(head))
        elif _PRIVATE.search(head):
            static.update(name for _, name in names)
        elif not has_body and (function or "extern" in head.split()):
            declared.update(name for _, name in names)
        else:
            defined.update((scope, name) for scope, name in names)
    return Unit(
        text,
        tuple(filter(None, includes)),
        frozenset(declared),
        frozenset(_CALL.findall(code)),
        frozenset(defined),
        frozenset(static),
        tuple(_MAIN.finditer(code)),
    )


def _statements(code: str) -> Iterator[tuple[str, bool]]:
    """Each statement outside functions and classes, and whether a body follows it."""
    depth = start = 0
    for mark in re.finditer(r"[{};]", code):
        if depth == 0 and mark[0] != "}":
            statement = code[start : mark.start()].strip()[-1000:]
            yield statement, mark[0] == "{"
            depth = int(mark[0] == "{" and not _OPENS_SCOPE.search(statement))
        else:
            depth = max(0, depth + (mark[0] == "{") - (mark[0] == "}"))
        start = mark.end()


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
