"""Runs strangers' programs, confined and under limits. Knows nothing of languages or verdicts."""

from grader.sandbox.box import Sandbox
from grader.sandbox.confinement import UNCONFINED, Confinement, Level, strongest
from grader.sandbox.resident import Resident, ResidentLost

__all__ = ["UNCONFINED", "Confinement", "Level", "Resident", "ResidentLost", "Sandbox", "strongest"]
