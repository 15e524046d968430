"""Times, sizes, shares and points. The schemas have already checked their spelling."""

import re
from dataclasses import replace
from fractions import Fraction

from grader.catalogue.sections import Section
from grader.model.execution import Limits

_UNITS: dict[str, Fraction | int] = {
    "%": Fraction(1, 100),
    "ms": Fraction(1, 1000),
    "s": 1,
    "b": 1,
    **{f"{prefix}b": 1000**power for power, prefix in enumerate("kmg", 1)},
    **{f"{prefix}ib": 1024**power for power, prefix in enumerate("kmg", 1)},
}


def quantity(text: str) -> Fraction:
    """In seconds, bytes or parts of one."""
    _, number, unit = re.split(r"([0-9.,]+)", text, maxsplit=1)
    return Fraction(number.replace(",", ".")) * _UNITS[unit.strip().lower()]


def stated_points(section: Section) -> Fraction | None:
    return Fraction(section.get("points")) if "points" in section else None


def limits_from(stated: dict[str, str]) -> Limits:
    limits = Limits()
    cpu = float(quantity(stated["cpu"])) if "cpu" in stated else limits.cpu_seconds

    def size(key: str, default: int) -> int:
        return int(quantity(stated[key])) if key in stated else default

    return replace(
        limits,
        cpu_seconds=cpu,
        wall_seconds=float(quantity(stated["wall"])) if "wall" in stated else 2 * cpu + 1,
        memory_bytes=size("memory", limits.memory_bytes),
        output_bytes=size("output", limits.output_bytes),
        disk_bytes=size("disk", limits.disk_bytes),
        processes=int(stated.get("processes", limits.processes)),
    )
