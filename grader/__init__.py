"""An autograder for programming assignments. Its public surface is the `grader` command."""

__version__ = "1.0.0"
