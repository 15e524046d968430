"""YAML and JSON Schema in, fully resolved values out."""

from grader.catalogue.courses import assignment_ids, load_course

__all__ = ["assignment_ids", "load_course"]
