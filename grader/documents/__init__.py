"""Reading the files that people type, and writing files so that none is ever half there."""

from grader.documents.files import read_text, write_atomically
from grader.documents.moments import parse_moment
from grader.documents.schemas import load_schema
from grader.documents.yaml_files import Document, read_yaml

__all__ = [
    "Document",
    "load_schema",
    "parse_moment",
    "read_text",
    "read_yaml",
    "write_atomically",
]
