"""Installs programs into .tools/lab, in the folders and with the stamps that the lab uses, so that both share them."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TOOLS = ROOT / ".tools/lab"


def conda_package(name: str, version: str) -> Path:
    prefix, wanted = TOOLS / f"{name}-{version}", ["--no-deps", f"{name}=={version}"]
    create = ["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    return _once(prefix, wanted, [[*create, "--prefix", str(prefix), *wanted]])


def python_package(folder: str, requirement: str) -> Path:
    prefix = TOOLS / folder
    commands = [[sys.executable, "-m", "venv", str(prefix)], [f"{prefix}/bin/pip", "install", "--quiet", requirement]]
    return _once(prefix, [requirement], commands)


def provider_program(name: str, version: str) -> Path:
    plugins = conda_package(f"terraform-provider-{name}", version) / "plugins"
    return next(path for path in plugins.rglob("terraform-provider-*") if path.is_file())


def _once(prefix: Path, wanted: list[str], commands: list[list[str]]) -> Path:
    """The stamp is written last, so an install that was interrupted is done again."""
    stamp, text = prefix / "installed", " ".join(wanted)
    if not stamp.exists() or stamp.read_text() != text:
        if shutil.which(commands[0][0]) is None:
            raise SystemExit(f"The sweep needs {commands[0][0]} on PATH.")
        print(f"Installing {text} into {prefix.relative_to(ROOT)}", flush=True)
        shutil.rmtree(prefix, ignore_errors=True)
        for command in commands:
            subprocess.run(command, check=True, timeout=1200, stdout=subprocess.DEVNULL)
        stamp.write_text(text)
    return prefix
