"""A package's data/ folder, as groups of cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.icpc.settings import Settings
from grader.model.errors import StaffError


@dataclass(frozen=True, slots=True)
class PackageCase:
    input: Path
    args: tuple[str, ...]

    @property
    def answer(self) -> Path:
        return self.input.with_suffix(".ans")

    @property
    def files(self) -> list[Path]:
        return sorted(file for file in self.input.with_suffix(".files").glob("*") if file.is_file())


@dataclass(frozen=True, slots=True)
class PackageGroup:
    name: str
    hidden: bool
    validator_flags: tuple[str, ...]
    cases: tuple[PackageCase, ...]
    score: float | None
    """What the group is worth in a scoring problem, if the package says."""
    all_or_nothing: bool


def read_groups(data: Path) -> list[PackageGroup]:
    top = _settings(data, Settings(data))
    groups = [group for name in ("sample", "secret") for group in _walk(data / name, data, top)]
    if not groups:
        raise StaffError(f"{data} has no .in files under sample/ or secret/.")
    return groups


def _settings(folder: Path, inherited: Settings) -> Settings:
    modern = folder / "test_group.yaml"
    own = Settings.read(modern if modern.exists() else folder / "testdata.yaml")
    passed_down = {k: v for k, v in inherited.data.items() if k not in ("max_score", "range")}
    return Settings(own.path, passed_down | own.data)


def _walk(folder: Path, data: Path, inherited: Settings) -> Iterator[PackageGroup]:
    if not folder.is_dir():
        return
    settings = _settings(folder, inherited)
    by_flags: dict[tuple[str, ...], list[PackageCase]] = {}
    for file in sorted(folder.glob("[!.]*.in")):
        own = Settings(file, settings.data | Settings.read(file.with_suffix(".yaml")).data)
        case = PackageCase(file, tuple(own.words("args")))
        if not case.answer.exists():
            raise StaffError(f"{file} has no {case.answer.name}. Generate the package's answers.")
        words = own.words("output_validator_args") or own.words("output_validator_flags")
        by_flags.setdefault(tuple(words), []).append(case)

    parts = folder.relative_to(data).parts
    subtask = "max_score" in settings.data and len(parts) > 1
    aggregation = settings.data.get("score_aggregation", "pass-fail" if subtask else "sum")
    all_or_nothing = aggregation != "sum" or "min" in settings.words("grader_flags")
    count = sum(map(len, by_flags.values()))
    score = _score(settings, 1 if all_or_nothing else count)
    for index, (flags, cases) in enumerate(by_flags.items(), 1):
        name = "-".join(parts) + (f"-flags{index}" if len(by_flags) > 1 else "")
        share = score and score * len(cases) / count
        yield PackageGroup(name, parts[0] == "secret", flags, tuple(cases), share, all_or_nothing)
    for child in sorted(folder.iterdir()):
        if child.suffix != ".files" and not folder.resolve().is_relative_to(child.resolve()):
            yield from _walk(child, data, settings)


def _score(settings: Settings, cases_that_add_up: int) -> float | None:
    if settings.data.get("max_score") not in (None, "unbounded"):
        return settings.number("max_score")
    each = settings.number("accept_score")
    if each is not None:
        return each * cases_that_add_up
    highest = "".join(settings.words("range")[1:])
    return float(highest) if highest.isdecimal() else None
