"""Why a case failed, and what a hand-in's failures have in common. Pure."""

from grader.diagnose.findings import explain

__all__ = ["explain"]
