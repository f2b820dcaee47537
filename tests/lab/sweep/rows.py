"""Merges the observations of all versions with the review into the catalogue's rows."""

from collections import defaultdict
from typing import Any

from review import Review, Support

Row = dict[str, str | bool | list[str]]
# One type's observations, by provider version.
Seen = dict[str, Any]


def tables(kinds: dict[str, Seen], review: Review) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {"stale": [], "rewritten": [], "zeroed": [], "deferred": [], "read-back": []}
    for kind, seen in kinds.items():
        resource = kind.removeprefix("data.")
        if kind != resource:
            found["deferred"] += _merged(resource, _differing("deferred", resource, seen, review), seen, "deferred")
            continue
        stale = _merged(resource, _stale(resource, seen, review), seen, "stale")
        found["stale"] += stale
        found["rewritten"] += _merged(resource, _differing("rewritten", resource, seen, review), seen, "rewritten")
        found["zeroed"] += _zeroed(resource, seen)
        found["read-back"] += _read_back(resource, seen, {a for row in stale for a in _strings(row, "attributes")})
    return found


def _stale(resource: str, seen: Seen, review: Review) -> dict[str, list[Row]]:
    """An attribute has several rows where its triggers differ in their versions or in their evidence."""
    updates = [
        (version, _condition(variant), argument, fate, stale)
        for version, observed in seen.items()
        for variant, argument, fate, stale in observed["updates"]
        if fate in ("updated", "ignored", "replaced")
    ]
    rows: dict[str, list[Row]] = defaultdict(list)
    for path in sorted({path for *_, stale in updates for path in stale}):
        causes: dict[tuple[str, str], set[str]] = defaultdict(set)
        for version, condition, argument, _, stale in updates:
            if path in stale and not review.invented("stale", resource, path, argument):
                causes[condition, argument].add(version)
        alike: dict[tuple[str, tuple[str, ...], tuple[str, ...], Support, bool], list[str]] = defaultdict(list)
        for (condition, argument), versions in sorted(causes.items()):
            if condition and ("", argument) in causes:
                continue
            tried = {v for v, c, a, fate, _ in updates if (c, a) == (condition, argument) and fate != "ignored"}
            support = review.support("stale", resource, path, argument)
            failed = any(case["trigger"] == argument and path in case["failed"] for case in _cases(seen, "stale"))
            alike[condition, _ordered(versions), _ordered(tried - versions), support, failed].append(argument)
        for (condition, seen_in, absent_in, support, failed), triggers in alike.items():
            harmless = {
                argument
                for version, its_condition, argument, fate, stale in updates
                if fate == "updated" and version in seen_in and its_condition == condition and path not in stale
                # What does it in another version is not harmless.
                if version in causes.get((condition, argument), {version})
            }
            row: Row = {
                "triggers": triggers,
                "harmless": sorted(harmless),
                "when": [f".{condition}=true"] if condition else "",
            }
            rows[path].append(row | _evidence(seen_in, absent_in, failed, support))
    return rows


def _differing(table: str, resource: str, seen: Seen, review: Review) -> dict[str, list[Row]]:
    rows = {}
    hows = {path: how for observed in seen.values() for path, how in observed["differs"].items()}
    for path, how in sorted(hows.items()):
        if review.invented(table, resource, path):
            continue
        versions = {version for version, observed in seen.items() if path in observed["differs"]}
        tried = {version for version, observed in seen.items() if observed["usable"]}
        failed = any(path in case["failed"] for case in _cases(seen, table))
        evidence = _evidence(
            _ordered(versions), _ordered(tried - versions), failed, review.support(table, resource, path)
        )
        rows[path] = [({"how": how} if table == "rewritten" else {"settable": []}) | evidence]
    return rows


def _zeroed(resource: str, seen: Seen) -> list[Row]:
    """The provider does this whatever the service answers, so it needs no review."""
    runs = {version: observed["zeroed"] for version, observed in seen.items() if "zeroed" in observed}
    by_versions: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in sorted({name for names in runs.values() for name in names}):
        by_versions[_ordered({version for version, names in runs.items() if name in names})].append(name)
    return [
        {
            "resource": resource,
            "attributes": names,
            "seen_in": list(seen_in),
            "absent_in": list(_ordered(set(runs) - set(seen_in))),
            "certain": True,
        }
        for seen_in, names in by_versions.items()
    ]


def _evidence(seen_in: tuple[str, ...], absent_in: tuple[str, ...], failed: bool, support: Support) -> Row:
    certain = failed and support.always
    return {"seen_in": list(seen_in), "absent_in": list(absent_in), "certain": certain, "source": support.source}


def _merged(resource: str, by_path: dict[str, list[Row]], seen: Seen, table: str) -> list[Row]:
    """Attributes about which the same is known share a row."""
    merged: dict[str, tuple[list[str], Row]] = {}
    for path, rows in by_path.items():
        for row in rows:
            merged.setdefault(repr(row), ([], row))[0].append(path)
    finished: list[Row] = []
    for paths, row in merged.values():
        if table == "deferred":
            cures = {
                s for case in _cases(seen, "settable") for s in case["settings"] if s.split("=")[0] in case["passed"]
            }
            row["settable"] = sorted(cure for cure in cures if cure.split("=")[0] in paths)
        row["reproduction"] = _reproduction(table, paths, row, seen)
        finished.append({"resource": resource, "attributes": paths, **row})
    return finished


def _reproduction(table: str, paths: list[str], row: Row, seen: Seen) -> str:
    """The shortest of the cases that failed on the most of these attributes."""
    cases = [case for case in _cases(seen, table) if set(paths) & set(case["failed"])]
    if table == "stale":
        cases = [case for case in cases if case["trigger"] in _strings(row, "triggers")]
    ranked = sorted(cases, key=lambda case: (-len(set(paths) & set(case["failed"])), len(case["text"])))
    return str(ranked[0]["text"]) if ranked else ""


def _read_back(resource: str, seen: Seen, stale: set[str]) -> list[Row]:
    passed: dict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
    for version in seen:
        for case in _cases({version: seen[version]}, "read_back"):
            for path in stale & set(case["passed"]):
                passed[tuple(case["settings"]), path].add(version)
    alike: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = defaultdict(list)
    for (lookup, path), versions in sorted(passed.items()):
        alike[lookup, _ordered(versions)].append(path)
    return [
        {"resources": [resource], "name": resource, "lookup": list(lookup), "attributes": paths, "seen_in": list(runs)}
        for (lookup, runs), paths in alike.items()
    ]


def _cases(seen: Seen, table: str) -> list[Any]:
    return [case for observed in seen.values() for case in observed["cases"] if case["table"] == table]


def _condition(variant: str) -> str:
    return variant.removeprefix("it_if_") if variant.startswith("it_if_") else ""


def _ordered(versions: set[str]) -> tuple[str, ...]:
    return tuple(sorted(versions, key=lambda version: [int(part) for part in version.split(".")]))


def _strings(row: Row, name: str) -> list[str]:
    value = row[name]
    return value if isinstance(value, list) else []
