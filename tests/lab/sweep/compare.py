"""Finds where a stored value differs from what the plan gave as known."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Difference:
    path: str
    planned: Any
    stored: Any

    @property
    def how(self) -> str:
        planned, stored = _document(self.planned), _document(self.stored)
        if isinstance(planned, dict | list) and planned == stored and isinstance(self.planned, str):
            return "json"
        return "filled" if _is_part_of(planned, stored) else "other"


def type_of(block: Any) -> Any:
    """The schema of a block, in the notation of an attribute's type."""
    fields = {}
    for name, attribute in block.get("attributes", {}).items():
        nested = attribute.get("nested_type")
        fields[name] = _nest(nested["nesting_mode"], type_of(nested)) if nested else attribute["type"]
    for name, nested in block.get("block_types", {}).items():
        fields[name] = _nest(nested["nesting_mode"], type_of(nested["block"]))
    return ["object", fields]


def differences(planned: Any, unknown: Any, stored: Any, type_: Any, path: str = "") -> Iterator[Difference]:
    """A path ends at a set or a map, whose elements have no fixed address. Null, empty and zero count as equal."""
    kind = type_ if isinstance(type_, str) else type_[0]
    if unknown is True:
        return
    if kind == "dynamic" and isinstance(stored, dict):
        stored = stored["value"]
    if kind == "object" and planned is not None and stored is not None:
        for name, inner in type_[1].items():
            inner_path = f"{path}.{name}" if path else name
            yield from differences(planned.get(name), (unknown or {}).get(name), stored.get(name), inner, inner_path)
    elif kind == "list" and planned and stored and len(planned) == len(stored) and type_[1][0] == "object":
        for index, element in enumerate(planned):
            inner_unknown = unknown[index] if unknown else None
            yield from differences(element, inner_unknown, stored[index], type_[1], f"{path}[{index}]")
    elif not _has_unknown(unknown) and _canonical(planned, type_) != _canonical(stored, type_):
        yield Difference(path, planned, stored)


def zeroed(planned: Any, unknown: Any, stored: Any) -> list[str]:
    """The plain attributes that were planned as null, and stored as empty, 0 or false."""
    nulls = [name for name in stored if planned.get(name) is None and not unknown.get(name)]
    return sorted(name for name in nulls if isinstance(stored[name], str | int) and not stored[name])


def value_at(value: Any, path: str) -> Any:
    for step in re.findall(r"\w+", path):
        try:
            value = value[int(step) if step.isdigit() else step]
        except (LookupError, TypeError):
            return None
    return value


def _nest(mode: str, inner: Any) -> Any:
    return inner if mode in ("single", "group") else [mode, inner]


def _has_unknown(unknown: Any) -> bool:
    inner = unknown.values() if isinstance(unknown, dict) else unknown if isinstance(unknown, list) else []
    return unknown is True or any(map(_has_unknown, inner))


def _canonical(value: Any, type_: Any) -> Any:
    if not value or isinstance(type_, str):
        return value or None
    kind, inner = type_
    if kind == "object":
        return {name: _canonical(value.get(name), field) for name, field in inner.items()}
    if kind in ("list", "set"):
        elements = [json.dumps(_canonical(element, inner), sort_keys=True) for element in value]
        return sorted(elements) if kind == "set" else elements
    return value


def _document(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) and value.lstrip()[:1] in ("{", "[") else value
    except ValueError:
        return value


def _is_part_of(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_is_part_of(value, whole.get(name)) for name, value in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        return all(any(_is_part_of(element, other) for other in whole) for element in part)
    return not part or bool(part == whole)
