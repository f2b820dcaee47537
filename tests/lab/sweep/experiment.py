"""The sweep proper: create many instances, change one argument of each, and compare the plans with the states."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from compare import Difference, differences, type_of, value_at, zeroed
from configuration import Configuration
from fixtures import Block, Variation, argument_of
from terraform import Workspace

# A data source that depends on this is read during the second apply.
UPSTREAM = 'resource "terraform_data" "upstream" {\n  count = var.step - 1\n}'
DEFERRING = ("count = var.step - 1", "depends_on = [terraform_data.upstream]")


@dataclass
class Trial:
    """One instance. Without a variation it is the control, which shows what changes with no cause."""

    block: Block
    variation: Variation | None
    label: str
    # What became of it: "not created", "created", "no change", "replaced", "failed", "updated" or "read".
    fate: str = "not created"
    # Whether the server kept the new value. If not, the lack of an effect says nothing.
    took_effect: bool = False
    rewritten: list[Difference] = field(default_factory=list)
    zeroed: list[str] = field(default_factory=list)
    broken: list[Difference] = field(default_factory=list)

    @property
    def address(self) -> str:
        return f"{self.block.kind}.{self.label}"


def block_schema(schema: Any, block: Block) -> Any:
    section = schema["data_source_schemas" if block.mode == "data" else "resource_schemas"]
    return section.get(block.type, {}).get("block")


def create_controls(
    space: Workspace, schema: Any, subjects: list[Block], serials: Iterator[int], patience: int
) -> list[Trial]:
    """One instance of each resource, and no update."""
    trials = [trial for trial in _trials(schema, subjects) if trial.block.mode == "resource" and not trial.variation]
    _create(space, schema, trials, Configuration(serials), patience)
    return trials


def _create(space: Workspace, schema: Any, trials: list[Trial], configuration: Configuration, patience: int) -> None:
    for trial in trials:
        block = trial.block.plus(*DEFERRING) if trial.block.mode == "data" else trial.block
        configuration.add(block, trial.label, trial.variation)
    space.write("upstream.tf", UPSTREAM)

    changes = _plan(space, configuration, 1, configuration.remove)
    completed = space.apply(patience).completed
    state = space.store.values()
    for trial in trials:
        if trial.address in completed and trial.address in state:
            trial.fate = "created"
            trial.rewritten = _broken_promises(schema, trial, changes, state)
            change = changes[trial.address]
            trial.zeroed = zeroed(change["after"], change["after_unknown"], state[trial.address])
            _aim_flag(trial, state[trial.address], configuration)


def run(space: Workspace, schema: Any, subjects: list[Block], serials: Iterator[int], patience: int) -> list[Trial]:
    trials = _trials(schema, subjects)
    by_address = {trial.address: trial for trial in trials}
    configuration = Configuration(serials)
    _create(space, schema, trials, configuration, patience)
    state = space.store.values()
    for address in list(configuration.needs):
        if address not in state and not (address in by_address and by_address[address].block.mode == "data"):
            configuration.remove(address)

    def withdraw(address: str) -> None:
        configuration.remove(address)
        if address in by_address:
            by_address[address].fate = "failed"

    changes = _plan(space, configuration, 2, withdraw)
    completed = space.apply(patience).completed
    state = space.store.values()
    for trial in trials:
        if trial.address in configuration.blocks and trial.address in changes:
            _judge(schema, trial, changes, state, completed)
    _discount_controls(trials)
    return trials


def _trials(schema: Any, subjects: list[Block]) -> list[Trial]:
    trials: list[Trial] = []
    for subject in subjects:
        if (known := block_schema(schema, subject)) is None:
            continue
        block = subject if subject.mode == "data" else _with_usual_variations(subject, known)
        arguments = type_of(known)[1]
        for variation in [None, *(v for v in block.variations() if v.argument in arguments)]:
            trials.append(Trial(block, variation, f"{variation.argument if variation else 'control'}_{len(trials)}"))
    return trials


def _with_usual_variations(block: Block, known: Any) -> Block:
    """Tags, descriptions and flags need no value from the fixture. Variants of a type vary only what they mark."""
    if block.label != "it" and not block.label.startswith("it_if_"):
        return block
    written = set(map(argument_of, block.items))
    for name, attribute in known.get("attributes", {}).items():
        if attribute.get("optional") and name not in written:
            if attribute.get("type") == "bool":
                block = block.plus(f"{name} = only(true)")
            elif name == "tags" and attribute.get("type") == ["map", "string"]:
                block = block.plus('tags = only({ stage = "a" }, { stage = "b" })')
            elif name == "description":
                block = block.plus('description = only("a", "b")')
    return block


def _aim_flag(trial: Trial, created: Any, configuration: Configuration) -> None:
    """A schema does not give defaults, so only now is it clear that a flag must go to false in order to change."""
    if (variation := trial.variation) and created.get(variation.argument) is True:
        block = trial.block
        items = list(block.items)
        items[variation.item] = items[variation.item].replace("only(true)", "only(false)")
        trial.block = Block(block.mode, block.type, block.label, tuple(items))
        configuration.add(trial.block, trial.label, variation)


def _plan(space: Workspace, configuration: Configuration, step: int, withdraw: Callable[[str], None]) -> dict[str, Any]:
    """Saves a plan, leaving out the instances that the provider refuses. Each has a file, by which errors name it."""
    while True:
        for old in space.folder.glob("block.*.tf"):
            old.unlink()
        for address, text in configuration.blocks.items():
            space.write(f"block.{address}.tf", text)
        space.store.keep_only(set(configuration.blocks))
        failures = space.plan(step)
        if not failures:
            return space.planned_changes()
        refused = {f.address or f.file.removeprefix("block.").removesuffix(".tf") for f in failures}
        if not refused & set(configuration.blocks):
            raise SystemExit(f"The plan failed: {failures[0].message}")
        for address in refused:
            withdraw(address)


def _broken_promises(schema: Any, trial: Trial, changes: dict[str, Any], state: dict[str, Any]) -> list[Difference]:
    change, type_ = changes[trial.address], type_of(block_schema(schema, trial.block))
    return list(differences(change["after"], change["after_unknown"], state[trial.address], type_))


def _judge(schema: Any, trial: Trial, changes: dict[str, Any], state: dict[str, Any], completed: set[str]) -> None:
    change = changes[trial.address]
    if change["actions"] == ["no-op"]:
        trial.fate = "no change"
    elif "create" in change["actions"]:
        trial.fate = "replaced"
    elif trial.address not in completed or trial.address not in state:
        trial.fate = "failed"
    elif trial.block.mode == "data":
        trial.fate, trial.broken = "read", _broken_promises(schema, trial, changes, state)
    else:
        argument = trial.variation.argument if trial.variation else ""
        before = change["before"].get(argument)
        trial.fate = "updated" if before != change["after"].get(argument) or not argument else "no change"
        trial.took_effect = before != state[trial.address].get(argument)
        broken = _broken_promises(schema, trial, changes, state)
        trial.broken = [d for d in broken if value_at(change["before"], d.path) == d.planned]


def _discount_controls(trials: list[Trial]) -> None:
    """Where the mock forgets an argument, every instance is updated. What that alone changes has no trigger."""
    noise = {(t.block.kind, t.block.label, d.path) for t in trials if not t.variation for d in t.broken}
    for trial in trials:
        if trial.block.mode == "resource":
            key = (trial.block.kind, trial.block.label)
            trial.broken = [d for d in trial.broken if trial.fate == "updated" and (*key, d.path) not in noise]
