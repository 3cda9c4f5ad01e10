"""Runs one cell of the matrix."""

import enum
import json
import os
import re
import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from .shell import SOURCE, Failure, run
from .toolchains import TOOLCHAINS, install

WORK = SOURCE / "build/matrix"
PREFIX = WORK / "install"
WITHOUT_CUDA = SOURCE / "ci/cells/without-cuda"
CUDA_IN_SIGHT = 78
JOBS = str(os.cpu_count())
USUAL_PROJECTS = ["cudnn-convolution", "nccl-allreduce"]
WITH_DEVICE_TESTS = [*USUAL_PROJECTS, "kernel-verdicts"]
WITHOUT_THE_PACKAGE = ["copied-module"]
COLUMNS = ("Configured", "Built", "Host tests", "Device tests")


@dataclass(frozen=True)
class Cell:
    """In its texts, {name} is that toolchain's folder. CONTRIBUTING.md describes the fields."""

    about: str
    needs: list[str] = field(default_factory=list)
    uses_this_machine: bool = False
    in_workflow: bool = True
    projects: list[str] = field(default_factory=USUAL_PROJECTS.copy)
    cmake: str = "cmake"
    env: dict[str, str] = field(default_factory=dict)
    prepare: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)
    refused: str = ""
    scenarios: str = ""
    label: str = ""
    trial: list[str] = field(default_factory=list)


class Outcome(enum.Enum):
    PASSED = enum.auto()
    FAILED = enum.auto()
    NOT_RUN = enum.auto()


@dataclass
class Row:
    name: str
    about: str
    outcome: Outcome = Outcome.PASSED
    columns: dict[str, str] = field(default_factory=dict)


def read_cells() -> dict[str, Cell]:
    data = json.loads((SOURCE / "ci/matrix.json").read_text())
    return {name: Cell(**fields) for name, fields in data["cells"].items()}


def install_package() -> None:
    log = WORK / "package.log"
    shutil.rmtree(PREFIX, ignore_errors=True)
    run(SOURCE / "ci/setup", log=log)
    run("cmake", "--preset", "dev", log=log, cwd=SOURCE)
    run("cmake", "--build", "--preset", "dev", log=log, cwd=SOURCE)
    run("cmake", "--install", "build/dev", "--prefix", PREFIX, log=log, cwd=SOURCE)


def machine_has_stack() -> bool:
    """By the tests' own look at the files, which does not ask the product."""
    tree = SOURCE / "build/dev"
    run("ctest", "--test-dir", tree, "-R", "^setup.install$", log=WORK / "package.log")
    return "[==[]==]" not in (tree / "tests/real_stack.cmake").read_text()


def run_cell(name: str, cell: Cell) -> Row:
    print(f"{name}: {cell.about}", file=sys.stderr, flush=True)
    row = Row(name, cell.about)
    try:
        for toolchain in cell.needs:
            install(toolchain)
    except Failure as failure:
        return Row(name, cell.about, Outcome.NOT_RUN, {"Configured": f"not run: {failure}"})
    if cell.uses_this_machine and not machine_has_stack():
        reason = "not run: this machine has no CUDA toolkit with cuDNN and NCCL"
        return Row(name, cell.about, Outcome.NOT_RUN, {"Configured": reason})
    runner = _CellRun(cell, WORK / name, row)
    try:
        runner.run()
    except Failure as failure:
        print(f"{name} FAILED: {failure}", file=sys.stderr)
        row.outcome = Outcome.FAILED
        row.columns[runner.column] = "FAILED"
    return row


def table(rows: list[Row]) -> str:
    lines: list[tuple[str, ...]] = [("Cell", "What it is", *COLUMNS), ("---",) * 6]
    lines += [(r.name, r.about, *(r.columns.get(c, "-") for c in COLUMNS)) for r in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


class _CellRun:
    def __init__(self, cell: Cell, folder: Path, row: Row) -> None:
        self.cell = cell
        self.folder = folder
        self.row = row
        self.column = COLUMNS[0]
        self.log = folder / "log"
        self.found: dict[str, str] = {}
        self.env = dict(os.environ)
        self.wrapper: list[Path] = []
        if not cell.uses_this_machine:
            hidden = run(WITHOUT_CUDA, "true", log=WORK / "package.log", check=False)
            if hidden.returncode == 0:
                self.wrapper = [WITHOUT_CUDA]
            elif hidden.returncode == CUDA_IN_SIGHT or Path("/usr/local/cuda").exists():
                row.about += " (the machine's own CUDA could not be hidden, and may have helped)"
        if not cell.uses_this_machine and cell.projects:
            # Nothing of this shell's may lead to the machine's own CUDA.
            self.env = {"PATH": "/usr/bin:/bin", "HOME": str(folder)}
            self.env["GPUSTACK_CACHE"] = str(TOOLCHAINS.parent)
        self.env |= {name: self.expand(value) for name, value in cell.env.items()}

    def expand(self, text: str) -> str:
        folders = {name: TOOLCHAINS / name for name in self.cell.needs}
        folders |= {"source": SOURCE, "work": self.folder}
        return re.sub(r"\{(.*?)\}", lambda match: str(folders[match[1]]), text)

    def command(self, *words: str | Path, check: bool = True) -> str:
        words = (*self.wrapper, *words)
        return run(*words, log=self.log, env=self.env, cwd=self.folder, check=check).stdout

    def run(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        if self.cell.prepare:
            self.command(*map(self.expand, self.cell.prepare))
        for project in self.cell.projects:
            if not self.configure(project):
                return
        for name, wanted in self.cell.versions.items():
            if not f"{self.found.get(name)}.".startswith(f"{wanted}."):
                raise Failure(f"{name} is {self.found.get(name)}, not {wanted}; see {self.log}")
        if self.cell.projects:
            self.row.columns["Configured"] = "yes"
            self.column = "Built"
            for project in self.cell.projects:
                self.command(self.expand(self.cell.cmake), "--build", project, "-j", JOBS)
                self.check_loaded_libraries(self.folder / project / "host_test")
            self.row.columns["Built"] = "yes"
        host = [["--test-dir", project, "-L", "host"] for project in self.cell.projects]
        if self.cell.scenarios:
            host.append(["--test-dir", str(SOURCE / "build/dev"), "-R", self.cell.scenarios])
        if self.cell.label:
            host.append(["--test-dir", str(SOURCE / "build/dev"), "-L", f"^{self.cell.label}$"])
        if "skipped" in self.test("Host tests", host):
            self.row.outcome = Outcome.NOT_RUN
        if self.cell.trial:
            output = self.command(*map(self.expand, self.cell.trial))
            self.row.columns["Host tests"] = output.splitlines()[-1]
        if self.cell.projects:
            with_device = [
                project for project in self.cell.projects if project in WITH_DEVICE_TESTS
            ]
            self.test("Device tests", [["--test-dir", p, "-L", "device"] for p in with_device])

    def configure(self, project: str) -> bool:
        """False if there is nothing to build, for a reason that is no failure."""
        source = SOURCE / "test-projects" / project
        options = [
            f"-DGpuStack_DIR={PREFIX}/share/gpustack/cmake",
            *map(self.expand, self.cell.options),
        ]
        output = self.command(
            self.expand(self.cell.cmake), "-S", source, "-B", project, *options, check=False
        )
        path = self.folder / project / "gpustack/report.json"
        configured = "Build files have been written" in output
        if not path.exists():
            if configured and project in WITHOUT_THE_PACKAGE:
                return True
            raise Failure(f"configure wrote no report; see {self.log}")
        report = json.loads(path.read_text())
        problems = [f["id"] for f in report["findings"] if f["severity"] == "error"]
        if self.cell.refused:
            if configured or problems != [self.cell.refused]:
                raise Failure(f"expected {self.cell.refused}, not {problems}; see {self.log}")
            self.row.columns["Configured"] = f"refused, as it must be: {self.cell.refused}"
        elif not configured:
            raise Failure(f"configure failed; see {self.log}")
        else:
            self.found["CUDA"] = report["toolkit"]["version"]
            self.found |= {each["component"]: each["version"] for each in report["libraries"]}
            return True
        return False

    def check_loaded_libraries(self, program: Path) -> None:
        """The loader cache could hide a wrong RUNPATH behind the machine's own copy."""
        if self.cell.uses_this_machine or not program.exists():
            return
        listing = self.command("ldd", program, check=False)
        for path in re.findall(r"lib(?:cudnn|nccl|cudart)\S* => (.*) \(", listing):
            if not Path(path).resolve().is_relative_to(TOOLCHAINS.resolve()):
                raise Failure(f"{program} loads {path}, which is not this cell's")

    def test(self, column: str, selections: list[list[str]]) -> Counter[str]:
        self.column = column
        ctest = ["ctest", "--no-tests=error", "--output-on-failure", "-j", JOBS]
        output = "".join(self.command(*ctest, *selection) for selection in selections)
        results = re.findall(r"Test +#\d+: (?!setup\.).*?(Passed|Skipped) ", output)
        counts = Counter(result.lower() for result in results)
        self.row.columns[column] = ", ".join(f"{counts[kind]} {kind}" for kind in sorted(counts))
        return counts
