"""A graded class in full: the latest run, and every earlier one."""

import gzip
import zlib
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import msgspec

from grader.documents import write_atomically
from grader.documents.files import shown
from grader.model.errors import Location, StaffError
from grader.model.results import ClassResults

FORMAT = 1
LATEST = "record.json.gz"
HISTORY = "history"


@dataclass(frozen=True, slots=True)
class _Envelope:
    format: int
    results: msgspec.Raw


def load_results(folder: Path) -> ClassResults:
    if results := stored_results(folder):
        return results
    raise StaffError(f"{folder.name} has no results in {shown(folder)}. Run `grader grade` first.")


def stored_results(folder: Path) -> ClassResults | None:
    path = folder / LATEST
    if not path.exists():
        return None
    where = Location(shown(path))
    try:
        envelope = msgspec.json.decode(gzip.decompress(path.read_bytes()), type=_Envelope)
        if envelope.format != FORMAT:
            raise StaffError(f"is in format {envelope.format}. Upgrade the grader.", where)
        return msgspec.json.decode(
            envelope.results, type=ClassResults, dec_hook=lambda _, text: Fraction(text)
        )
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise StaffError(f"is damaged ({error}). Delete it and grade again.", where) from error


def save_results(folder: Path, results: ClassResults) -> None:
    """Each grading run also stays in the history, with the marks that it last had."""
    record = msgspec.json.encode({"format": FORMAT, "results": results}, enc_hook=str)
    packed = gzip.compress(record, compresslevel=1, mtime=0)
    write_atomically(folder / HISTORY / f"{results.graded_at:%Y-%m-%d-%H%M%S-%f}.json.gz", packed)
    write_atomically(folder / LATEST, packed)
