"""Runs strangers' programs, confined and under limits. Knows nothing of languages or verdicts."""

from grader.sandbox.box import Sandbox
from grader.sandbox.confinement import UNCONFINED, Confinement, Level, strongest

__all__ = ["UNCONFINED", "Confinement", "Level", "Sandbox", "strongest"]
