"""Installs popular GPU packages as their docs say, really imports each, and allows no error.

docs/doctor.md has the method. `ci/matrix healthy` runs it; for other options, run
`cells/without-cuda python3 -m tooling.healthy` in ci/. The exit status is 1 if an import
fails, or if the doctor reports an error.
"""

import argparse
import json
import os
import re
import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .shell import SOURCE, Failure, run

MOST_MEBIBYTES = 64
# Runs a command, and prints its peak memory in KiB.
PEAK_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


@dataclass(frozen=True)
class Group:
    """Packages that share an environment. ci/healthy.json lists them."""

    packages: dict[str, str]  # What is installed, and the module that is then imported.
    conda: list[str] = field(default_factory=list)  # With these, it is a conda environment.


def read_groups() -> dict[str, Group]:
    data = json.loads((SOURCE / "ci/healthy.json").read_text())
    return {name: Group(**fields) for name, fields in data.items()}


def install(group: Group, prefix: Path, uv: Path, log: Path) -> None:
    """Unless the user has a cache for uv, none is kept: only one group is on the disk at a time."""
    if group.conda:
        create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
        run(*create, "--prefix", prefix, *group.conda, log=log)
    else:
        run(sys.executable, "-m", "venv", "--without-pip", prefix, log=log)
    cache = [] if "UV_CACHE_DIR" in os.environ else ["--no-cache"]
    run(uv, "pip", "install", *cache, "--python", prefix / "bin/python", *group.packages, log=log)


def imports(module: str, prefix: Path, env: dict[str, str], log: Path) -> bool:
    """One that is linked with the driver gets a stand-in for it, where the machine has none."""
    script = SOURCE / "ci/tooling/really_load.py"
    command: list[str | Path] = [prefix / "bin/python", script, "import", module]
    result = run(*command, log=log, env=env, cwd=prefix, check=False)
    if result.returncode != 0 and re.search(r"lib(cuda|nvidia-ml)\.so\.1: cannot", result.stdout):
        result = run(*command, "--stand-in-driver", log=log, env=env, cwd=prefix, check=False)
    return result.returncode == 0


def try_group(name: str, group: Group, arguments: argparse.Namespace) -> Counter[str]:
    folder = arguments.work.resolve() / name
    prefix, log = folder / "env", folder.with_suffix(".log")
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "home").mkdir(parents=True)
    install(group, prefix, arguments.uv, log)
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "LD_", "CUDA"))}
    env["HOME"] = str(folder / "home")
    failed = [module for module in group.packages.values() if not imports(module, prefix, env, log)]

    doctor = [arguments.doctor.resolve(), "--gpu", "A100", "--driver", "580", prefix]
    measured = [sys.executable, "-c", PEAK_MEMORY, *doctor]
    mebibytes = int(run(*measured, log=log, env=env, cwd=folder).stdout.split()[-1]) // 1024
    report = json.loads(run(*doctor, "--json", log=log, env=env, cwd=folder, check=False).stdout)
    counts = Counter(finding["severity"] for finding in report["findings"])
    counts.update({"imported": len(group.packages) - len(failed), "failed": len(failed)})
    counts["too large"] = int(mebibytes >= MOST_MEBIBYTES)
    cells = [name, counts["imported"], ", ".join(failed) or "-", counts["error"], counts["warning"]]
    print(f"| {' | '.join(map(str, cells))} | {mebibytes} |", flush=True)
    if not arguments.keep:
        shutil.rmtree(folder)
    return counts


def main() -> int:
    groups = read_groups()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("doctor", type=Path, help="the gpustack-doctor to try")
    parser.add_argument("--only", nargs="+", choices=groups, default=list(groups))
    parser.add_argument("--uv", type=Path, default=Path("uv"))
    parser.add_argument("--work", type=Path, default=SOURCE / "build/healthy")
    parser.add_argument("--keep", action="store_true", help="leave the environments there")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    print("| Group | Imported | Failed | Errors | Warnings | MiB |\n|---|---|---|---|---|---|")
    for name in arguments.only:
        counts.update(try_group(name, groups[name], arguments))
    print(
        f"\npackages imported: {counts['imported']}; failed: {counts['failed']}; "
        f"errors: {counts['error']}; warnings: {counts['warning']}"
    )
    return 1 if counts["failed"] or counts["error"] or counts["too large"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"healthy: {failure}")
