"""Writes the package's types and methods from sdk/openapi.json. With --check, fails if they would change."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from operations import Operation, split_by_format
from schemas import Schema, Types

SDK = Path(__file__).resolve().parents[2]
PACKAGE = SDK / "python/src/waypost"
NOTICE = "# Made from sdk/openapi.json by `sdk/check generate`. Do not edit it."

TYPES_HEAD = '''"""What the API takes and gives. A newer server may add fields, and values to a Literal."""
from datetime import datetime
from typing import Any, Literal, TypeAlias, final
from typing_extensions import NotRequired, TypedDict
'''

METHODS_HEAD = '''from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from typing import Any, Literal
from . import types
from ._call import Call, ETag, T, new_key, segment
class {name}(ABC):
    """One method for each operation of the API."""
    _space_path: str
    @abstractmethod
    {define} _call(self, call: Call[T]) -> T: ...
    @abstractmethod
    def _items(self, call: Call[T]) -> {iterator}[T]: ...
'''


def tidy(source: str, name: str) -> str:
    """Drops unused imports, and formats."""
    for command in (["check", "--select", "F401,I", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--quiet", "--stdin-filename", str(PACKAGE / name)]
        source = subprocess.run(ruff, input=source, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return source


def generate(document: Schema) -> dict[str, str]:
    """The text of each file, by its name."""
    types = Types(document["components"]["schemas"], prefix="types.")
    types.define("Problem", types.schemas["Problem"])
    operations = [
        Operation(method.upper(), path, each, types)
        for path, methods in document["paths"].items()
        for method, spec in methods.items()
        for each in split_by_format(spec)
    ]

    def methods(head: str, is_async: bool) -> list[str]:
        return [head, *(line for each in operations if each.has_method() for line in each.source(is_async))]

    files = {
        "_methods.py": methods(METHODS_HEAD.format(name="Methods", define="def", iterator="Iterator"), False),
        "_async_methods.py": methods(
            METHODS_HEAD.format(name="AsyncMethods", define="async def", iterator="AsyncIterator"), True
        ),
        "types.py": [TYPES_HEAD, *types.definitions.values()],
    }
    return {name: tidy("\n".join([NOTICE, *lines]), name) for name, lines in files.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    for name, source in generate(json.loads((SDK / "openapi.json").read_bytes())).items():
        path = PACKAGE / name
        if not only_checks:
            path.write_text(source, "utf-8")
        elif not path.exists() or path.read_text("utf-8") != source:
            raise SystemExit(f"{path} has drifted from sdk/openapi.json: run `sdk/check generate`")


if __name__ == "__main__":
    main()
