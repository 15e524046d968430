"""From what students and platforms deliver to one clean hand-in per student.

`downloads` sorts a folder or download into parcels, with the platforms' naming in `layouts`.
`accounts` finds whose each parcel is, `receiving` picks and unpacks each student's, and `copies`
keeps the result. Originals are only ever read.
"""

from grader.intake.copies import read_files
from grader.intake.downloads import LAYOUTS
from grader.intake.lists import find_roster
from grader.intake.take import take_in, take_one

__all__ = [
    "LAYOUTS",
    "find_roster",
    "read_files",
    "take_in",
    "take_one",
]
