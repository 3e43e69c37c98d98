"""Builds Siglum, and installs the peers in an environment of their own."""

import json
import os
import platform
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from measure import Failed, Program

HERE = Path(__file__).resolve().parent


def build_siglum() -> Path:
    """The folder of the release binaries, built with no special flags."""
    build = ["cargo", "build", "--release", "--bins", "-p", "siglum-cli", "-p", "siglum-benches"]
    if subprocess.run(build, cwd=HERE, check=False).returncode:
        raise Failed("Siglum did not build")
    metadata = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    return Path(
        json.loads(subprocess.check_output(metadata, cwd=HERE))["target_directory"], "release"
    )


def machine() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    models = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores"


class Peers:
    """A virtual environment that gains packages as rows ask for them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / "bin" / "python"
        self.installed: dict[str, bool] = {}

    def prepare(self, program: Program) -> Program | None:
        """The program ready to run, or None if its packages do not install."""
        if not program.packages:
            return program
        if not all(map(self.install, program.packages)):
            return None
        return replace(program, command=[self.python, HERE / "peers.py", *program.command])

    def install(self, package: str) -> bool:
        create = [sys.executable, "-m", "venv", str(self.folder)]
        if not self.python.exists() and subprocess.run(create, check=False).returncode:
            raise Failed(f"cannot make a virtual environment in {self.folder}")
        if package not in self.installed:
            outcome = subprocess.run(
                self.pip("install", "-q", package), stdout=sys.stderr, check=False
            )
            self.installed[package] = outcome.returncode == 0
        return self.installed[package]

    def versions(self) -> str:
        if not self.installed:
            return ""
        listed = json.loads(subprocess.check_output(self.pip("list", "--format", "json")))
        used = [one for one in listed if one["name"].replace("_", "-") in self.installed]
        return ", ".join(f"{one['name']} {one['version']}" for one in used)

    def pip(self, *arguments: str) -> list[str]:
        return [str(self.python), "-m", "pip", "--disable-pip-version-check", *arguments]
