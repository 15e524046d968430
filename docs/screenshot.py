"""Make docs/grade.svg from a real run on the sample class: `python docs/screenshot.py`."""

import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import CONSOLE_SVG_FORMAT, Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).resolve().parent.parent
ASSIGNMENT = "oblig2"
WIDTH = 80


def grade() -> str:
    """In a copy of the course, so that no earlier results or marks show."""
    colours = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm", "COLUMNS": str(WIDTH)}
    with TemporaryDirectory() as course:
        for folder in ("cases", "reference", f"submissions/{ASSIGNMENT}"):
            shutil.copytree(ROOT / folder, Path(course, folder))
        command = [sys.executable, "-m", "grader", "grade", ASSIGNMENT]
        return subprocess.check_output(
            command, cwd=course, env=os.environ | colours, encoding="utf-8"
        )


def draw(output: str) -> str:
    console = Console(file=io.StringIO(), record=True, width=WIDTH)
    console.print(Text.from_ansi(output.rstrip()))
    without_web_fonts = re.sub(r"@font-face \{\{.*?\}\}", "", CONSOLE_SVG_FORMAT, flags=re.DOTALL)
    return console.export_svg(
        title=f"grader grade {ASSIGNMENT}",
        theme=MONOKAI,
        code_format=without_web_fonts,
        unique_id="grade",
    )


if __name__ == "__main__":
    (ROOT / "docs/grade.svg").write_text(draw(grade()), encoding="utf-8")
