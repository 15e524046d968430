"""One failure as lines of text: input, both outputs, trace and pictures."""

from collections.abc import Iterable, Iterator, Sequence

from grader.model.outcomes import Evidence, Mismatch, Outcome, Picture
from grader.model.results import Counterexample
from grader.presentation.difference import Row, difference, excerpt
from grader.presentation.lines import Line, Span, Tone, hang, paragraph
from grader.presentation.wording import headline

_INDENT = (Span("    "),)
_MARGIN = 14
_HEIGHT = 12
_FILE_WIDTH = 100


def outcome_lines(outcome: Outcome, width: int | None) -> Iterator[Line]:
    evidence = outcome.evidence or Evidence()
    yield from _sentences(outcome, width)
    if evidence.call:
        yield from paragraph(label("args"), evidence.call, width)
    if evidence.input:
        yield from hang(label("input"), excerpt(evidence.input, _HEIGHT, _room(width)))
    yield from _findings(evidence, width)


def counterexample_lines(found: Counterexample, width: int | None) -> Iterator[Line]:
    evidence = found.outcome.evidence or Evidence()
    yield (
        Span("  ✗ ", Tone.BAD),
        Span("A small input that it gets wrong", Tone.STRONG),
        Span(f"  {headline(found.outcome)}", Tone.BAD),
    )
    yield from _sentences(found.outcome, width)
    if evidence.call:
        yield from paragraph(label("args"), evidence.call, width)
    texts = {"input": found.input}
    if evidence.mismatch is None:
        texts |= {"expected": found.expected, "actual": found.actual}
    for name, text in texts.items():
        lines = (
            excerpt(text, 3 * _HEIGHT, _room(width)) if text else [(Span("(empty)", Tone.QUIET),)]
        )
        yield from hang(label(name), lines)
    yield from _findings(evidence, width)


def label(name: str) -> Line:
    return (Span(f"    {name}".ljust(_MARGIN), Tone.QUIET),)


def picture_rows(picture: Picture) -> list[Line]:
    """A marked cell that is blank or a dot becomes a star, to show without colour."""
    marked = set(picture.marked)
    return [
        [
            Span("*" if cell in " ." else cell, Tone.WRONG) if (y, x) in marked else Span(cell)
            for x, cell in enumerate(row)
        ]
        for y, row in enumerate(picture.rows)
    ]


def _sentences(outcome: Outcome, width: int | None) -> Iterator[Line]:
    for sentence in (outcome.message, outcome.evidence.detail if outcome.evidence else ""):
        if sentence:
            yield from paragraph(_INDENT, sentence, width)


def _findings(evidence: Evidence, width: int | None) -> Iterator[Line]:
    if evidence.mismatch:
        yield from mismatch_lines(evidence.mismatch, width)
    if evidence.log:
        # Not wrapped: a compiler's caret has to stay under its line.
        yield from paragraph(label("log"), evidence.log.rstrip(), None)
    for picture in evidence.pictures:
        yield from paragraph(label("picture"), picture.caption, width)
        yield from hang(label(""), picture_rows(picture))


def mismatch_lines(mismatch: Mismatch, width: int | None) -> Iterator[Line]:
    digits = len(str(mismatch.first_line + max(len(mismatch.expected), len(mismatch.actual))))
    both = difference(mismatch, _room(width) - digits - 3)
    yield from hang(label("expected"), _numbered(both.expected, digits, len(both.expected) > 1))
    yield from hang(label("actual"), _numbered(both.actual, digits, point=True))
    yield from paragraph(_INDENT, both.summary, width, Tone.WARNING)


def _numbered(rows: Sequence[Row], digits: int, point: bool) -> Iterable[Line]:
    for row in rows:
        yield (Span(f"{row.number:>{digits}} │ ", Tone.QUIET), *row.spans)
        if point and row.caret is not None:
            yield (Span(f"{'':{digits}} │ ", Tone.QUIET), Span(" " * row.caret + "^", Tone.WARNING))


def _room(width: int | None) -> int:
    return max((width or _FILE_WIDTH) - _MARGIN, 40)
