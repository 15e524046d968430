"""How each platform names things. A layout takes its own from a listing and leaves the rest."""

from collections.abc import Callable, Mapping

from grader.intake.layouts import blackboard, canvas, devilry, gradescope, moodle
from grader.intake.parcels import Listing, Sorted

Layout = Callable[[Listing], Sorted]

PLATFORMS: Mapping[str, Layout] = {
    "moodle": moodle.sort,
    "blackboard": blackboard.sort,
    "gradescope": gradescope.sort,
    "devilry": devilry.sort,
    "canvas": canvas.sort,  # Last, since other names can look like its own.
}
