"""Short excerpts of what a program wrote, fit to be stored and put in a sentence."""

from os.path import commonprefix

QUOTE_LENGTH = 60
_LEAD = 16


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def clip(text: str, length: int) -> str:
    """The text's start. Bytes that were not UTF-8 are spelled out, since JSON cannot hold them."""
    start = encode(text[:length]).decode(errors="backslashreplace")
    return f"{start}..." if len(text) > length else start


def quote(text: str, length: int = QUOTE_LENGTH) -> str:
    return "`" + clip(text, length).replace("\t", r"\t").replace("\n", r"\n") + "`"


def quote_both(first: str, second: str) -> tuple[str, str]:
    """Quote two lines so that the place where they part is in both quotes."""
    if max(len(first), len(second)) <= QUOTE_LENGTH:
        return quote(first), quote(second)
    start = max(0, len(commonprefix([first, second])) - _LEAD)
    dots = "..." if start else ""
    return quote(dots + first[start:], 3 * _LEAD), quote(dots + second[start:], 3 * _LEAD)


def listed(words: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
