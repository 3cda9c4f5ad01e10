"""Where things are, and how commands are run."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("GPUSTACK_CACHE") or Path.home() / ".cache/gpustack")


class Failure(Exception):
    """A step did not work. The message says which, and where to read more."""


def run(
    *command: str | Path,
    log: Path,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    check: bool = True,
) -> subprocess.CompletedProcess[str]:
    """Runs a command, and adds it and its output to the log."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words,
            env=env,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a") as file:
        file.write(f"$ {shlex.join(words)}\n{result.stdout}\n")
    if check and result.returncode != 0:
        raise Failure(f"{Path(words[0]).name} ended with {result.returncode}; see {log}")
    return result
