"""Languages as data, the search for a hand-in's program, and the runner that builds and runs it."""

from grader.languages.definitions import built_in, define
from grader.languages.search.find import Search, find_program, program_digest

__all__ = ["Search", "built_in", "define", "find_program", "program_digest"]
