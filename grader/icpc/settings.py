"""A package's YAML files. The format is not ours, so keys that we do not use are let be."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.documents.files import read_text, shown
from grader.documents.yaml_files import LARGEST_DOCUMENT
from grader.model.errors import Location, StaffError


@dataclass(frozen=True, slots=True)
class Settings:
    path: Path
    data: dict[Any, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Settings":
        """Empty if there is no such file."""
        try:
            data = yaml.safe_load(read_text(path, LARGEST_DOCUMENT)) if path.exists() else None
        except (yaml.YAMLError, RecursionError) as error:
            raise cls(path).error(f"not valid YAML: {error}") from error
        return cls(path, {"": data}).section("")

    def section(self, key: str) -> "Settings":
        value = self.data.get(key) or {}
        if not isinstance(value, dict):
            raise self.error(f"{key or 'the file'} must be keys with values.")
        return Settings(self.path, value)

    def words(self, key: str) -> list[str]:
        """The legacy format has one string where 2025-09 has a list."""
        value = self.data.get(key) or []
        return [str(word) for word in value] if isinstance(value, list) else str(value).split()

    def number(self, key: str) -> float | None:
        value = self.data.get(key)
        try:
            return None if value is None else float(value)
        except (TypeError, ValueError):
            raise self.error(f"{key} must be a number, not '{value}'.") from None

    def error(self, message: str) -> StaffError:
        return StaffError(message, Location(shown(self.path)))
