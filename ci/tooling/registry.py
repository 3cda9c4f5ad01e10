"""Asks the package index that pip is set up for."""

import json
import re
import sys
from pathlib import Path

from tooling.shell import CACHE, run

Version = tuple[int, ...]
LOG = CACHE / "refresh.log"


def version_of(text: str) -> Version:
    """The numbers that the text starts with."""
    numbers = re.match(r"\d+(\.\d+)*", text)
    return tuple(map(int, numbers[0].split("."))) if numbers else ()


def _pip(*arguments: str | Path, check: bool = True) -> str:
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    return run(*pip, *arguments, log=LOG, check=check).stdout


def versions(name: str, may_be_absent: bool = False) -> list[str]:
    """Oldest first, without pre-releases."""
    output = _pip("index", "versions", "--ignore-requires-python", name, check=not may_be_absent)
    listed = re.search(r"^Available versions: (.*)", output, re.MULTILINE)
    return listed[1].split(", ")[::-1] if listed else []


def requirements(pinned: str, work: Path) -> list[str]:
    """The Requires-Dist lines of one release."""
    report = work / "report.json"
    flags = ["--dry-run", "--no-deps", "--ignore-installed", "--ignore-requires-python"]
    _pip("install", *flags, "--only-binary=:all:", "--report", report, pinned)
    return list(json.loads(report.read_text())["install"][0]["metadata"].get("requires_dist", []))


def install(requirement: str, target: Path) -> None:
    _pip("install", "--only-binary=:all:", "--no-compile", "--target", target, requirement)


def download(requirement: str, folder: Path) -> Path:
    """One wheel, into an empty directory."""
    flags = ["--no-deps", "--no-cache-dir", "--only-binary=:all:"]
    _pip("download", *flags, "--dest", folder, requirement)
    return next(folder.glob("*.whl"))
