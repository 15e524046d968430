"""The right lines in another order, where the order is not itself the answer."""

from collections.abc import Sequence
from itertools import groupby

from grader.diagnose.form.values import has_letter_or_digit
from grader.diagnose.form.vocabulary import Vocabulary
from grader.diagnose.quoting import quote_both

_BEYOND_CHANCE = 4
"""So many different stock answers do not change places by accident."""


def reordering(
    lines: Sequence[str], expected: Sequence[str], vocabulary: Vocabulary, inputs: Sequence[str]
) -> str | None:
    """Advice, if the lines are the expected ones in an order that is a matter of form."""
    if lines == expected or _blocks(lines) != _blocks(expected):
        return None
    moved = [(ours, its) for ours, its in zip(lines, expected, strict=True) if ours != its]
    distinct = {wanted for _, wanted in moved}
    # `NO` and `YES` for `YES` and `NO` are two wrong answers.
    if len(distinct) < _BEYOND_CHANCE and any(map(vocabulary.is_stock, distinct)):
        return None
    is_drawing = not all(map(has_letter_or_digit, distinct))
    if is_drawing or _rearranges_input(expected, distinct, inputs):
        return None
    late, early = quote_both(*moved[0])
    return f"print {early} before {late}"


def _blocks(lines: Sequence[str]) -> list[list[str]]:
    """A line that crosses an empty line has gone to another question's answer."""
    return [sorted(block) for _, block in groupby(lines, key=bool)]


def _rearranges_input(expected: Sequence[str], moved: set[str], inputs: Sequence[str]) -> bool:
    """Whether the exercise is to put the input's own lines or words in order, as in sorting."""
    text = "\n".join(inputs)
    for items in (list(map(str.strip, text.split("\n"))), text.split()):
        if moved <= (known := set(items)):
            remaining = iter(items)
            return not all(line in remaining for line in expected if line in known)
    return False
