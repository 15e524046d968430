"""Time how long a class takes to be unpacked and sorted: `python benchmarks/intake.py [SIZE]`."""

import io
import resource
import sys
import tarfile
import time
import zipfile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from grader.intake import take_in
from grader.model.course import Assignment

ASSIGNMENT = Assignment("week1", "", ())


def archive(student: int) -> bytes:
    """Eight sources, a document of 100 kB, and what macOS and a compiler leave."""
    rng = Random(student)
    files = {f"work/Part{n}.java": rng.randbytes(1500).hex().encode() for n in range(8)}
    files |= {f"work/Part{n}.class": rng.randbytes(2000) for n in range(8)}
    files |= {"work/answers.pdf": rng.randbytes(100_000), "work/._answers.pdf": b"?"}
    packed = io.BytesIO()
    if student % 2:
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
            for name, content in files.items():
                zipped.writestr(name, content)
    else:
        with tarfile.open(fileobj=packed, mode="w:gz") as tar:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def canvas_download(source: Path, size: int) -> None:
    with zipfile.ZipFile(source / "submissions.zip", "w") as download:
        for n in range(size):
            extension = "zip" if n % 2 else "tar.gz"
            download.writestr(f"student{n}_{1000 + n}_{90000 + n}_work.{extension}", archive(n))


def small_folders(source: Path, size: int) -> None:
    for n in range(size):
        (source / f"student{n}").mkdir()
        (source / f"student{n}/add.py").write_text(f"print({n})\n")


def seconds(root: Path, size: int) -> float:
    start = time.perf_counter()
    intake = take_in(ASSIGNMENT, root / "in", root / "out", marks=root / "marks")
    elapsed = time.perf_counter() - start
    assert sum(bool(d.hand_in and d.hand_in.files) for d in intake.deliveries) == size
    return elapsed


def main(size: int) -> None:
    for make in (canvas_download, small_folders):
        with TemporaryDirectory() as folder:
            root = Path(folder)
            (root / "in").mkdir()
            make(root / "in", size)
            first, again = seconds(root, size), seconds(root, size)
        print(f"{make.__name__}, {size} hand-ins: {first:.2f} s, and {again:.2f} s unchanged")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
