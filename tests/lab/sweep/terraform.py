"""A working directory for Terraform, from which nothing but loopback is asked for."""

import json
import queue
import re
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import install
from fixtures import FIXTURES, STEP_VARIABLE
from providers import TERRAFORM_VERSION, Provider
from servers import Environment, running, wait_for
from state_store import StateStore, state_store


@dataclass(frozen=True)
class Failure:
    address: str
    file: str
    message: str


@dataclass
class Outcome:
    failures: list[Failure] = field(default_factory=list)
    completed: set[str] = field(default_factory=set)


def without_index(address: str) -> str:
    return address.removesuffix("[0]")


@dataclass
class Workspace:
    folder: Path
    provider: Provider
    environment: Environment
    store: StateStore
    program: str

    def reset(self) -> None:
        """Forgets the configuration and the state. The server keeps its objects."""
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(FIXTURES / "chart", self.folder / "chart")
        self.store.state = b""
        backend = f'terraform {{\n  backend "http" {{ address = "http://127.0.0.1:{self.store.server_port}" }}\n}}'
        self.write(
            "main.tf", f'{STEP_VARIABLE}\n{backend}\nprovider "{self.provider.name}" {{{self.provider.settings}}}'
        )

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text + "\n")

    def init(self) -> None:
        self._output("init", f"-plugin-dir={self.folder / 'chart'}")  # no provider is there, and no registry is asked

    def format(self) -> None:
        self._output("fmt", "-recursive")

    def schema(self) -> Any:
        schemas = json.loads(self._output("providers", "schema", "-json"))["provider_schemas"]
        return next(schema for name, schema in schemas.items() if name.endswith("/" + self.provider.name))

    def plan(self, step: int) -> list[Failure]:
        return self._events(["plan", f"-var=step={step}", "-out=tfplan"], patience=600).failures

    def planned_changes(self) -> dict[str, Any]:
        plan = json.loads(self._output("show", "-json", "tfplan"))
        return {without_index(entry["address"]): entry["change"] for entry in plan.get("resource_changes", [])}

    def apply(self, patience: int) -> Outcome:
        outcome = self._events(["apply", "tfplan"], patience)
        if any(failure.message.startswith("Plugin did not respond") for failure in outcome.failures):
            raise SystemExit(f"The provider crashed. Its log in {self.folder.parent} names the type to leave out.")
        return outcome

    def _output(self, *arguments: str) -> str:
        done = subprocess.run(
            [self.program, *arguments], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(f"terraform {arguments[0]} failed:\n{done.stderr}")
        return done.stdout

    def _events(self, arguments: list[str], patience: int) -> Outcome:
        """Interrupts the run after `patience` seconds without news: a provider can wait an hour on a mock."""
        options = ["-json", "-input=false", f"-parallelism={self.provider.parallelism}"]
        outcome, started = Outcome(), time.monotonic()
        with subprocess.Popen(
            [self.program, arguments[0], *options, *arguments[1:]],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            events: queue.Queue[Any] = queue.Queue()
            threading.Thread(target=_forward_news, args=(process, events), daemon=True).start()
            wait = 600  # loading a large plan is silent
            while True:
                try:
                    event = events.get(timeout=wait)
                except queue.Empty:
                    process.send_signal(signal.SIGINT)
                    wait = 20
                    continue
                if event is None:
                    break
                if event["type"] == "apply_start":
                    wait = patience
                _note(event, outcome)
        print(f"  {arguments[0]}: {time.monotonic() - started:.0f} s, {len(outcome.failures)} errors", flush=True)
        with (self.folder.parent / "errors.log").open("a") as log:
            log.writelines(f"{arguments[0]} {f.address or f.file}: {f.message}\n" for f in outcome.failures)
        return outcome


def _forward_news(process: subprocess.Popen[bytes], events: queue.Queue[Any]) -> None:
    for line in process.stdout or []:
        if line.startswith(b"{") and (event := json.loads(line)).get("type") not in (None, "apply_progress"):
            events.put(event)
    events.put(None)


def _note(event: Any, outcome: Outcome) -> None:
    if event["type"] == "apply_complete":
        outcome.completed.add(without_index(event["hook"]["resource"]["addr"]))
    elif event["type"] == "diagnostic" and (diagnostic := event["diagnostic"])["severity"] == "error":
        message = " ".join(f"{diagnostic['summary']}: {diagnostic['detail']}".split())
        file = diagnostic.get("range", {}).get("filename", "")
        outcome.failures.append(Failure(without_index(diagnostic.get("address", "")), file, message))


@contextmanager
def workspace(name: str, provider: Provider, version: str) -> Iterator[Workspace]:
    """Starts the server and the provider. One provider process serves every command, which halves the time."""
    home = install.TOOLS / "sweep" / f"{name}-{version}"
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    (home / "cli.tfrc").touch()
    # The provider resolves a chart's path from its own folder.
    (home / "chart").symlink_to(FIXTURES / "chart")
    terraform = install.conda_package("terraform", TERRAFORM_VERSION) / "bin/terraform"
    plugin = install.provider_program(provider.name, version)
    closed = {"CHECKPOINT_DISABLE": "1", "AWS_EC2_METADATA_DISABLED": "true"}
    quiet = dict.fromkeys(["TF_LOG_SDK", "TF_LOG_PROVIDER", f"TF_LOG_PROVIDER_{provider.name.upper()}"], "off")
    with ExitStack() as stack:
        server = stack.enter_context(provider.server(home))
        log = stack.enter_context(running([str(plugin), "-debug"], home, closed | quiet | server))
        offer = wait_for(plugin.name, lambda: "".join(re.findall("PROVIDERS='(.*)'", log.read_text())))
        environment = closed | {
            "HOME": str(home),
            "TF_CLI_CONFIG_FILE": str(home / "cli.tfrc"),
            "TF_REATTACH_PROVIDERS": json.dumps({f"hashicorp/{provider.name}": next(iter(json.loads(offer).values()))}),
        }
        yield Workspace(home / "work", provider, environment, stack.enter_context(state_store()), str(terraform))
