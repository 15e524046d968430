"""Results as people and scripts read them: terminal, JSON, feedback files and static pages."""

from grader.reports.writer import write_reports

__all__ = ["write_reports"]
