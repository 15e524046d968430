"""Setting one value in a YAML text, and leaving the rest as the person typed it."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NEEDS_NO_QUOTES = re.compile(r"\w([\w ./()+'-]*[\w.)])?")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class NotEditable(ValueError):
    """The edit would have changed something else, as it can where a text has aliases."""


def inline(value: object) -> str:
    """Write a value on one line, for a reader that takes the types from a schema."""
    match value:
        case Mapping():
            return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(inline, value)) + "]"
        case bool() | int():
            return json.dumps(value)
        case Fraction():
            return f"{Decimal(value.numerator) / value.denominator:f}"
        case datetime():
            return f'"{value.isoformat(sep=" ", timespec="seconds")}"'
    text = str(value).encode(errors="replace").decode()
    if _NEEDS_NO_QUOTES.fullmatch(text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def with_value(text: str, keys: Sequence[str], value: object) -> str:
    """Set the value under `keys`, adding the keys that are missing. `text` holds a mapping."""
    text = text if text.endswith("\n") else text + "\n"
    wanted = place = yaml.load(text, _LOADER)
    for key in keys[:-1]:
        place[key] = place.get(key) or {}
        place = place[key]
    place[keys[-1]] = yaml.load(inline(value), _LOADER)

    start, end, new = _edit(text, yaml.compose(text, _LOADER), keys, value)
    edited = text[:start] + new + text[end:]
    try:
        if yaml.load(edited, _LOADER) == wanted:
            return edited
    except yaml.YAMLError as error:
        raise NotEditable from error
    raise NotEditable


def _edit(text: str, mapping: Any, keys: Sequence[str], value: object) -> tuple[int, int, str]:
    """What to put in place of which stretch of the text."""
    key, node = next((pair for pair in mapping.value if pair[0].value == keys[0]), (None, None))
    if key is None:
        return _addition(text, mapping, keys, value)
    if keys[1:] and isinstance(node, yaml.MappingNode) and node.value:
        return _edit(text, node, keys[1:], value)
    start, end = key.end_mark.index, max(_end(text, node), key.end_mark.index)
    if keys[1:] and not mapping.flow_style:
        line_end = text.index("\n", end)
        below = _as_block(keys[1:], value, key.start_mark.column + 2)
        return start, line_end, f":{text[end:line_end]}\n{below}"
    return start, end, f": {inline(_nested(keys[1:], value))}"


def _addition(text: str, mapping: Any, keys: Sequence[str], value: object) -> tuple[int, int, str]:
    last_key, last = mapping.value[-1]
    if mapping.flow_style:
        first = mapping.value[0][0].start_mark.index
        return first, first, f"{inline(keys[0])}: {inline(_nested(keys[1:], value))}, "
    line_end = text.index("\n", _end(text, last))
    return line_end, line_end, "\n" + _as_block(keys, value, last_key.start_mark.column)


def _end(text: str, node: Any) -> int:
    """Just after the node's last character. Its own end mark takes in the comments that follow."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return len(text[: node.end_mark.index].rstrip())


def _nested(keys: Sequence[str], value: object) -> object:
    return {keys[0]: _nested(keys[1:], value)} if keys else value


def _as_block(keys: Sequence[str], value: object, indent: int) -> str:
    lines = [f"{' ' * (indent + 2 * depth)}{inline(key)}:" for depth, key in enumerate(keys)]
    return "\n".join(lines) + f" {inline(value)}"
