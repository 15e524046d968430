"""The course's scripts and references as modules, although exercises use the same file names."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from unittest.mock import patch

from tests.support import ROOT


def load(relative_path):
    """The file may import those beside it. None of them stays in `sys.modules`."""
    path = ROOT / relative_path
    spec = spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = module_from_spec(spec)
    with (
        patch.object(sys, "path", [str(path.parent), *sys.path]),
        patch.object(sys, "dont_write_bytecode", True),
    ):
        spec.loader.exec_module(module)
    for neighbour in path.parent.glob("*.py"):
        if Path(getattr(sys.modules.get(neighbour.stem), "__file__", "")) == neighbour:
            del sys.modules[neighbour.stem]
    return module
