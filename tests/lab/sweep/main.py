"""Finds the providers' broken promises by experiment, and writes their *.sweep.toml. See docs/sweep.md."""

import argparse
import itertools
import time

import consumers
import experiment
import observations
import report
from fixtures import Block, Group, groups
from providers import PROVIDERS
from review import Review
from terraform import workspace


def sweep(group: Group, subjects: list[Block], version: str, *, creates_only: bool) -> None:
    print(f"{group.name} with {group.provider} {version}", flush=True)
    started, serials = time.monotonic(), itertools.count(1)
    current = {block.kind for block in group.blocks if block.is_subject}
    with workspace(group.name, PROVIDERS[group.provider], version) as space:
        space.reset()
        space.init()
        schema = space.schema()
        if creates_only:
            controls = experiment.create_controls(space, schema, subjects, serials, group.patience)
            observations.save(group.name, version, observations.summarise_creates(controls), current)
            return
        trials = experiment.run(space, schema, subjects, serials, group.patience)
        observations.log_values(space.folder.parent / "differences.log", trials)
        if cases := consumers.cases_for(trials, schema, Review(), serials):
            space.reset()
            consumers.run(space, cases, group.patience)
    observations.save(group.name, version, observations.summarise(trials, cases), current)
    print(f"  {len(trials)} instances and {len(cases)} cases in {time.monotonic() - started:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GROUP", help=f"{', '.join(groups())}, or a type. Default: all")
    parser.add_argument("--version", action="append", help="run only this provider version")
    parser.add_argument("--no-run", action="store_true", help="only merge the recorded results with review.toml")
    parser.add_argument("--creates-only", action="store_true", help="renew only the `zeroed` rows, which is quick")
    options = parser.parse_args()
    names = set(options.names or groups())
    types = {block.type for group in groups().values() for block in group.blocks if block.is_subject}
    if unknown := names - set(groups()) - types:
        parser.error(f"no group or type is named {', '.join(sorted(unknown))}")
    if unknown := set(options.version or []) - {v for provider in PROVIDERS.values() for v in provider.versions}:
        parser.error(f"no provider is swept at version {', '.join(sorted(unknown))}")
    for group in [] if options.no_run else groups().values():
        subjects = [block for block in group.blocks if block.is_subject and names & {group.name, block.type}]
        for version in PROVIDERS[group.provider].versions:
            if subjects and version in (options.version or [version]):
                sweep(group, subjects, version, creates_only=options.creates_only)
    report.write()


if __name__ == "__main__":
    main()
