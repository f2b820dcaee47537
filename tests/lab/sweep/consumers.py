"""Runs a real consumer on each finding, and each cure. A case is a module, and its text is the reproduction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from compare import type_of, value_at
from configuration import Configuration
from experiment import DEFERRING, UPSTREAM, Trial, block_schema
from fixtures import STEP_VARIABLE, Block, argument_of
from review import Review
from terraform import Workspace


@dataclass
class Case:
    # "stale", "rewritten" or "deferred" for a consumer, and "read_back" or "settable" for a cure.
    table: str
    trial: Trial
    paths: list[str]
    text: str
    # A read-back's lookup, or the arguments that are set.
    settings: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)


def cases_for(trials: list[Trial], schema: Any, review: Review, serials: Iterator[int]) -> list[Case]:
    cases: list[Case] = []
    covered: set[tuple[str, ...]] = set()

    def new_paths(table: str, trial: Trial, paths: list[str], *key: str) -> list[str]:
        keys = {path: (table, trial.block.kind, path, *key) for path in paths}
        trigger = trial.variation.argument if trial.variation else ""
        finding = "stale" if table == "read_back" else table
        fresh = [
            p for p in paths if keys[p] not in covered and not review.invented(finding, trial.block.type, p, trigger)
        ]
        covered.update(keys[path] for path in fresh)
        return fresh

    lookups = {t.block.type: t.block for t in trials if t.fate == "read" and t.block.label == "it"}
    for trial in trials:
        broken = [difference.path for difference in trial.broken]
        if paths := new_paths("rewritten", trial, [difference.path for difference in trial.rewritten]):
            cases.append(_rewritten(trial, paths, serials))
        if trial.block.mode == "data":
            if paths := new_paths("deferred", trial, broken):
                cases.append(_deferred("deferred", trial, paths, [], serials))
                if defaults := [d for d in review.defaults(trial.block.type) if d.split("=")[0] in paths]:
                    cases.append(_deferred("settable", trial, [d.split("=")[0] for d in defaults], defaults, serials))
        elif trial.variation:
            if paths := new_paths("stale", trial, broken, trial.block.label, trial.variation.argument):
                cases.append(_stale(trial, paths, serials))
            if lookup := lookups.get(trial.block.type):
                offered = [path for path in broken if _has_path(type_of(block_schema(schema, lookup)), path)]
                if paths := new_paths("read_back", trial, offered, trial.block.label):
                    cases.append(_read_back(trial, lookup, paths, serials))
    return cases


def run(space: Workspace, cases: list[Case], patience: int) -> None:
    modules = {f"module.case{index}": case for index, case in enumerate(cases)}
    for module, case in modules.items():
        name = module.removeprefix("module.")
        space.write(f"{name}/main.tf", case.text)
        space.write(f"{module}.tf", f'module "{name}" {{\n  source = "./{name}"\n  step = var.step\n}}')
    space.format()
    for module, case in modules.items():
        case.text = (space.folder / module.removeprefix("module.") / "main.tf").read_text()
    space.init()

    planned = _plan(space, modules, 1)
    unfinished = set(planned) - space.apply(patience).completed
    _withdraw(
        space, modules, {_module_of(address) for address in unfinished if planned[address]["actions"] != ["read"]}
    )
    _plan(space, modules, 2)
    outcome = space.apply(patience)
    state = space.store.values()
    for module, case in modules.items():
        for index, path in enumerate(case.paths):
            consumer = f"{module}.terraform_data.{_consumer_name(case.table, index)}"
            said = [f.message for f in outcome.failures if "inconsistent final plan" in f.message]
            # Of a sensitive value Terraform names only `input`, which is enough where that holds one path.
            hidden = "|: inconsistent values for sensitive" if len(case.paths) == 1 else ""
            named = re.compile(rf"plan for {re.escape(consumer)}\b.* value for \.input(\.{_key(path)}\b{hidden})")
            if any(map(named.search, said)):
                case.failed.append(path)
            elif consumer in outcome.completed and _holds_the_right_value(case, module, consumer, path, state):
                case.passed.append(path)

    # A cure must also leave nothing to do.
    _withdraw(space, modules, {m for m, case in modules.items() if case.table not in _CURES or not case.passed})
    if modules:
        unsettled = {_module_of(a) for a, change in _plan(space, modules, 2).items() if change["actions"] != ["no-op"]}
        for module in unsettled & set(modules):
            modules[module].passed = []


_CURES = ("read_back", "settable")


def _stale(trial: Trial, paths: list[str], serials: Iterator[int]) -> Case:
    configuration = Configuration(serials)
    address = configuration.add(trial.block, "it", trial.variation)
    return Case("stale", trial, paths, _module(configuration, _consumer("consumer", address, paths)))


def _rewritten(trial: Trial, paths: list[str], serials: Iterator[int]) -> Case:
    configuration = Configuration(serials)
    # The resource is created at step 2, with the value that it had at step 1 in the sweep.
    body = re.sub(r"var\.step == 1", "var.step == 2", trial.block.body(trial.variation))
    block = replace(trial.block, items=("  count = var.step - 1\n", body))
    address = configuration.add(block, "it")
    return Case("rewritten", trial, paths, _module(configuration, _consumer("consumer", f"{address}[0]", paths)))


def _deferred(table: str, trial: Trial, paths: list[str], defaults: list[str], serials: Iterator[int]) -> Case:
    configuration = Configuration(serials)
    pairs = (default.split("=", 1) for default in defaults)
    address = configuration.add(trial.block.plus(*(f'{name} = "{value}"' for name, value in pairs), *DEFERRING), "it")
    return Case(
        table, trial, paths, _module(configuration, UPSTREAM, *_consumers(table, f"{address}[0]", paths)), defaults
    )


def _read_back(trial: Trial, lookup: Block, paths: list[str], serials: Iterator[int]) -> Case:
    configuration = Configuration(serials)
    address = configuration.add(trial.block, "it", trial.variation)
    # A twin's lookup names the original type.
    items = tuple(re.sub(r"\w+\.shared\b", address, item) for item in lookup.items)
    settings = []
    for item in items:
        for name, value in re.findall(r"(\w+) *= (.*)", item):
            outer = "" if name == argument_of(item) else argument_of(item) + "."
            settings.append(f"{outer}{name}={value.removeprefix(address + '.')}")
    data = configuration.add(replace(lookup, items=items), "it")
    return Case("read_back", trial, paths, _module(configuration, *_consumers("read_back", data, paths)), settings)


def _consumers(table: str, address: str, paths: list[str]) -> list[str]:
    """A cure has a consumer to a path, since it may work for only some."""
    if table not in _CURES:
        return [_consumer("consumer", address, paths)]
    return [_consumer(_consumer_name(table, index), address, [path]) for index, path in enumerate(paths)]


def _consumer_name(table: str, index: int) -> str:
    return f"consumer{index}" if table in _CURES else "consumer"


def _consumer(name: str, address: str, paths: list[str]) -> str:
    """`step` gives it a change of its own. Without one it is not planned again, and silently keeps the old value."""
    count = "  count = var.step - 1\n" if address.endswith("[0]") else ""
    fields = ["step = var.step", *(f"{_key(path)} = {address}.{path}" for path in paths)]
    value = f"{{ {', '.join(fields)} }}"
    if len(value) > 100:
        value = "\n".join(["{", *fields, "}"])
    return f'resource "terraform_data" "{name}" {{\n{count}  input = {value}\n}}'


def _key(path: str) -> str:
    return "_".join(re.findall(r"\w+", path.replace("[0]", "")))


def _module(configuration: Configuration, *more: str) -> str:
    """A block with one short argument goes on one line, to keep the reproduction small."""
    text = "\n\n".join([STEP_VARIABLE, *configuration.blocks.values(), *more])
    return re.sub(r'^( *\w[\w" ]*) \{\n *(\w+ = [^\n#]{1,70})\n *\}$', r"\1 { \2 }", text, flags=re.M)


def _module_of(address: str) -> str:
    return ".".join(address.split(".")[:2])


def _has_path(type_: Any, path: str) -> bool:
    for step in re.findall(r"\w+", path):
        if isinstance(type_, str) or type_[0] != ("list" if step.isdigit() else "object"):
            return False
        if (type_ := type_[1] if step.isdigit() else type_[1].get(step)) is None:
            return False
    return True


def _holds_the_right_value(case: Case, module: str, consumer: str, path: str, state: dict[str, Any]) -> bool:
    held = value_at(state.get(consumer), f"input.value.{_key(path)}")
    return bool(held == value_at(state.get(f"{module}.{case.trial.block.kind}.it"), path))


def _withdraw(space: Workspace, modules: dict[str, Case], withdrawn: set[str]) -> None:
    for module in withdrawn & set(modules):
        del modules[module]
        (space.folder / f"{module}.tf").unlink()
    space.store.keep_only(set(modules))


def _plan(space: Workspace, modules: dict[str, Case], step: int) -> dict[str, Any]:
    while failures := space.plan(step):
        refused = {f"module.{failure.file.split('/')[0]}" for failure in failures} & set(modules)
        if not refused:
            raise SystemExit(f"The plan failed: {failures[0].message}")
        for module in refused:
            modules[module].passed = []
        _withdraw(space, modules, refused)
    return space.planned_changes()
