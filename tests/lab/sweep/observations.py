"""What was seen of each type, kept in results/ so that one group can be run again without the others."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from consumers import Case
from experiment import Trial

RESULTS = Path(__file__).parent / "results"


def summarise(trials: list[Trial], cases: list[Case]) -> dict[str, Any]:
    """By type. Values are left out, since most differ from run to run."""
    kinds: dict[str, Any] = defaultdict(lambda: {"usable": False, "updates": [], "differs": {}, "cases": []})
    for trial in trials:
        seen = kinds[trial.block.kind]
        seen["usable"] |= trial.fate == "read" if trial.block.mode == "data" else trial.fate != "not created"
        for difference in trial.broken if trial.block.mode == "data" else trial.rewritten:
            seen["differs"].setdefault(difference.path, difference.how)
        if trial.variation:
            fate = "ignored" if trial.fate == "updated" and not trial.took_effect else trial.fate
            stale = [difference.path for difference in trial.broken]
            seen["updates"].append([trial.block.label, trial.variation.argument, fate, stale])
    for case in cases:
        kinds[case.trial.block.kind]["cases"].append(
            {
                "table": case.table,
                "variant": case.trial.block.label,
                "trigger": case.trial.variation.argument if case.trial.variation else "",
                "settings": case.settings,
                "failed": case.failed,
                "passed": case.passed,
                "text": case.text if case.failed and case.table != "read_back" else "",
            }
        )
    for kind, seen in summarise_creates(trials).items():
        kinds[kind] |= seen
    return dict(kinds)


def summarise_creates(trials: list[Trial]) -> dict[str, Any]:
    """What the controls show of each type that was created."""
    zeroed: dict[str, set[str]] = defaultdict(set)
    for trial in trials:
        if trial.block.mode == "resource" and not trial.variation and trial.fate != "not created":
            zeroed[trial.block.kind].update(trial.zeroed)
    return {kind: {"zeroed": sorted(names)} for kind, names in zeroed.items()}


def save(group: str, version: str, kinds: dict[str, Any], current: set[str]) -> None:
    """Replaces what is given of these types, and drops those that no fixture has now."""
    file = RESULTS / f"{group}_{version}.json"
    merged = json.loads(file.read_text()) if file.exists() else {}
    merged |= {kind: merged.get(kind, {}) | seen for kind, seen in kinds.items()}
    # A type to a line keeps diffs small.
    lines = [f"{json.dumps(kind)}: {json.dumps(merged[kind])}" for kind in sorted(current & set(merged))]
    RESULTS.mkdir(exist_ok=True)
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def load() -> dict[str, dict[str, Any]]:
    """By type, and then by provider version."""
    kinds: dict[str, dict[str, Any]] = defaultdict(dict)
    for file in sorted(RESULTS.glob("*.json")):
        for kind, seen in json.loads(file.read_text()).items():
            kinds[kind][file.stem.split("_")[1]] = seen
    return dict(sorted(kinds.items()))


def log_values(file: Path, trials: list[Trial]) -> None:
    """Each difference with its values, for whoever reviews it."""
    with file.open("w") as log:
        for trial in trials:
            log.write(f"{trial.address} {trial.block.label} {trial.fate}\n")
            for stage, found in (("create", trial.rewritten), ("later", trial.broken)):
                log.writelines(
                    f"  {stage} {d.path}: {json.dumps(d.planned)} -> {json.dumps(d.stored)}\n" for d in found
                )
