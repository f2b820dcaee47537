"""Reads review.toml, which says of a finding whether a source agrees with it or the mock invented it."""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple


class Support(NamedTuple):
    # The page or file that agrees, if any.
    source: str
    # False where the source agrees only in part, or only for some values, which a row cannot say.
    always: bool


class Review:
    def __init__(self) -> None:
        self._tables = tomllib.loads((Path(__file__).parent / "review.toml").read_text())

    def support(self, table: str, resource: str, path: str, trigger: str = "") -> Support:
        for entry in self._about("agrees", table, resource, path, trigger):
            return Support(entry["source"], not entry.get("in_part", False))
        return Support("", False)

    def invented(self, table: str, resource: str, path: str, trigger: str = "") -> bool:
        return bool(self._about("invented", table, resource, path, trigger))

    def defaults(self, data_source: str) -> list[str]:
        """The argument=default pairs to try as a cure."""
        return list(self._tables.get("defaults", {}).get(data_source, []))

    def _about(self, verdict: str, table: str, resource: str, path: str, trigger: str) -> list[Any]:
        return [
            entry
            for entry in self._tables.get(verdict, [])
            if entry["table"] == table
            and _matches(resource, entry["resources"])
            and _matches(path, entry["attributes"])
            and _matches(trigger, entry.get("triggers", ["*"]))
        ]


def _matches(name: str, globs: list[str]) -> bool:
    return any(fnmatchcase(name, glob.replace("[", "[[]")) for glob in globs)
