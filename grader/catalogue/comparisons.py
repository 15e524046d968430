"""The `compare` key."""

from grader.catalogue.sections import Section
from grader.catalogue.staff_files import program_files, script
from grader.model.cases import Checker, Comparison, Exact, LinesInAnyOrder, OutputValidator, Tokens

_BY_NAME: dict[str, Comparison] = {
    "exact": Exact(),
    "tokens": Tokens(),
    "lines-in-any-order": LinesInAnyOrder(),
}


def comparison(compare: Section) -> Comparison:
    if isinstance(compare.data, str):
        return _BY_NAME[compare.data]
    compare.at_most_one("tokens", "numbers", "checker", "output_validator")
    if "checker" in compare:
        return Checker(script(compare["checker"]))
    if "output_validator" in compare:
        files = program_files(compare["output_validator"].path())
        return OutputValidator(files, tuple(compare.get("args", ())))
    if compare.data:
        return _tokens(next(iter(compare)))
    return Exact()


def _tokens(options: Section) -> Tokens:
    def tolerance(kind: str) -> float | None:
        options.at_most_one("tolerance", kind)
        stated = options.get(kind, options.get("tolerance"))
        return None if stated is None else float(stated)

    return Tokens(
        ignore_case=options.get("ignore_case", False),
        strict_spacing=options.get("strict_spacing", False),
        absolute_tolerance=tolerance("absolute_tolerance"),
        relative_tolerance=tolerance("relative_tolerance"),
    )
