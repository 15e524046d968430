"""The exercise that every contestant grades: print the sum of a line of numbers."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

ASSIGNMENT = "sum"


@dataclass(frozen=True)
class Solution:
    filename: str
    source: str
    """`ID` stands where each student has a number of their own, which reaches the built code."""
    build: str
    run: str
    """The peers' commands. The grader uses its own."""

    def write(self, folder: Path, student: int) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.filename).write_text(self.source.replace("ID", str(100_000 + student)))
        return folder


C = Solution(
    "Sum.c",
    """\
#include <stdio.h>

int main(void) {
    long total = 0, number;
    while (scanf("%ld", &number) == 1 && number != ID) total += number;
    printf("%ld\\n", total);
}
""",
    build="gcc -O2 -o program Sum.c",
    run="./program",
)
PYTHON = Solution(
    "Sum.py",
    "print(sum(number for number in map(int, input().split()) if number != ID))\n",
    build="",
    run="{python} Sum.py",
)
JAVA = Solution(
    "Sum.java",
    """\
import java.io.*;

public class Sum {
    public static void main(String[] args) throws IOException {
        long total = 0;
        String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        for (String word : line.split(" ")) {
            long number = Long.parseLong(word);
            if (number != ID) total += number;
        }
        System.out.println(total);
    }
}
""",
    build="javac Sum.java",
    run="java Sum",
)


def cases(count: int) -> list[tuple[str, str]]:
    """Inputs, each with its answer."""
    rng = Random(0)
    lines = [[rng.randint(-1000, 1000) for _ in range(20)] for _ in range(count)]
    return [(" ".join(map(str, line)) + "\n", f"{sum(line)}\n") for line in lines]


def write_course(root: Path, solution: Solution, *, students: int, count: int) -> Path:
    listed = {f"n{n}": {"input": i, "expect": o} for n, (i, o) in enumerate(cases(count))}
    assignments = {ASSIGNMENT: {"title": "Sums", "exercises": ["sum"]}}
    groups = {"all": {"points": count, "cases": listed}}
    documents = {
        "course.yaml": {"title": "Benchmark", "salt": "none", "assignments": assignments},
        "sum/exercise.yaml": {"title": "Sums", "program": "Sum", "groups": groups},
    }
    (root / "cases/sum").mkdir(parents=True)
    for name, keys in documents.items():
        (root / "cases" / name).write_text(json.dumps({"format": 1, **keys}, indent=1))
    for student in range(students):
        solution.write(root / "submissions" / ASSIGNMENT / f"student{student}", student)
    return root
