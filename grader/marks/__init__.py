"""The files under marks/<assignment>/: what markers decided, and how closed attempts ended."""

from grader.marks.folder import MarksFolder
from grader.marks.loading import load_marks

__all__ = ["MarksFolder", "load_marks"]
