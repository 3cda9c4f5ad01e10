"""Configures other people's projects as their docs say, plainly and with the toolchain file.

Each pair builds a CUDA object, which cuobjdump reads, and one that must read the library's header.
"""

import argparse
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .machines import MACHINES, Environment
from .shell import Failure, run
from .toolchains import install


@dataclass(frozen=True)
class Project:
    toolchain: str
    directory: str
    switches: str
    kernel: str  # A pattern of one of its CUDA objects.
    library: str = ""  # The one that it is to use,
    user: str = ""  # and a pattern of an object that includes its header.


OPENCV_DOWNLOADS = ("IPP", "ADE", "UNIFONT", "KLEIDICV", "ITT", "OPENJPEG", "OBSENSOR")
PROJECTS = {
    "dlib 20": Project(
        "dlib-20", "dlib", "DLIB_USE_CUDA=ON", "cusolver_dlibapi.cu", "cudnn", "cudnn_dlibapi.cpp"
    ),
    "dlib 19": Project(
        "dlib-19", "dlib", "DLIB_USE_CUDA=ON", "cusolver_dlibapi.cu", "cudnn", "cudnn_dlibapi.cpp"
    ),
    "llama-cpp-python": Project("llama-cpp", "", "GGML_CUDA=ON", "arange.cu", "nccl", "arange.cu"),
    "XGBoost": Project(
        "xgboost",
        "cpp_src",
        "USE_CUDA=ON USE_NCCL=ON",
        "common/common.cu",
        "nccl",
        "nccl_stub.cc",
    ),
    "OpenCV": Project(
        "opencv",
        "opencv",
        "WITH_CUDA=ON WITH_CUDNN=ON OPENCV_DNN_CUDA=ON BUILD_LIST=core,cudev,dnn "
        "OPENCV_EXTRA_MODULES_PATH={source}/opencv_contrib/modules "
        + " ".join(f"WITH_{name}=OFF" for name in OPENCV_DOWNLOADS),
        "fill_copy.cu",
        "cudnn",
        "src/op_cuda.cpp",
    ),
    "Gloo": Project(
        "gloo", "", "USE_CUDA=ON USE_NCCL=ON", "cuda_private.cu", "nccl", "cuda_allreduce_local.cc"
    ),
    "TensorPipe": Project("tensorpipe", "", "TP_USE_CUDA=ON", "cuda_loop.cc"),
    "Ceres": Project("ceres", "", "USE_CUDA=ON MINIGLOG=ON", "cuda_kernels_vector_ops.cu.cc"),
    "Faiss": Project(
        "faiss",
        "",
        "FAISS_ENABLE_GPU=ON FAISS_ENABLE_PYTHON=OFF BUILD_TESTING=OFF",
        "DeviceUtils.cu|IVFUtils.cu",
    ),
    "GROMACS": Project(
        "gromacs", "", "GMX_GPU=CUDA GMX_FFT_LIBRARY=fftpack", "gpuforcereduction_impl_internal.cu"
    ),
}
LISTED_MACHINES = ("A", "B", "C")
GOAL = 28


class Trial:
    def __init__(self, project: Project, environment: Environment, tree: Path) -> None:
        self.project = project
        self.environment = environment
        self.tree = tree
        self.log = tree.with_suffix(".log")

    def command(self, *words: str | Path) -> str:
        return run(*words, log=self.log, env=self.environment, cwd=self.tree).stdout

    def build(self, pattern: str) -> str | None:
        """The object's path in the tree; None if the project has left it out."""
        targets = self.command("ninja", "-t", "targets", "all")
        found = re.search(rf"^([^/\n].*(?:{pattern})\.o):", targets, re.MULTILINE)
        if found is None:
            return None
        # Ninja itself would first build each library that the object's target links.
        (self.tree / found[1]).parent.mkdir(parents=True, exist_ok=True)
        self.command("sh", "-c", self.command("ninja", "-t", "commands", "-s", found[1]))
        return found[1]

    def outcome(self, options: list[str]) -> str:
        project = self.project
        source = install(project.toolchain) / "source"
        switches = [f"-D{each.format(source=source)}" for each in project.switches.split()]
        shutil.rmtree(self.tree, ignore_errors=True)
        self.tree.mkdir()
        self.log.unlink(missing_ok=True)
        configure: list[str | Path] = [
            "cmake",
            "-GNinja",
            "-S",
            source / project.directory,
            "-B",
            self.tree,
        ]
        try:
            output = self.command(*configure, *switches, *options)
            is_told = ", and says so" if "[built-without]" in output else ""
            kernel = self.build(project.kernel)
            if kernel is None:
                return f"CPU{is_told}"
            if project.library and not self.reads_header(self.build(project.user)):
                return f"no {project.library}{is_told}"
        except Failure:
            return "fails"
        if ".cu" not in kernel:
            return "works"
        cuobjdump = next(install("cuobjdump").glob("lib/*/*/nvidia/*/bin/cuobjdump"))
        code = run(cuobjdump, "--list-elf", self.tree / kernel, log=self.log, check=False).stdout
        return "works" if "sm_80." in code else "PTX"

    def reads_header(self, built: str | None) -> bool:
        headers = (self.tree / f"{built}.d").read_text() if built else ""
        return f"/{self.project.library}.h" in headers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchain_file", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--project", action="append", choices=PROJECTS)
    parser.add_argument("--machine", action="append", choices=MACHINES)
    parser.add_argument("--skip-plain", action="store_true")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    install("projects-needs")
    machines = {name: MACHINES[name](work) for name in arguments.machine or LISTED_MACHINES}
    ways = {
        "plain": [],
        "ours": [
            f"--toolchain={arguments.toolchain_file.resolve()}",
            "-DGPUSTACK_TARGET_GPUS=A100",
        ],
    }
    if arguments.skip_plain:
        del ways["plain"]

    def row(name: str) -> dict[str, list[str]]:
        project = PROJECTS[name]
        outcomes = {
            way: [
                Trial(project, environment, work / f"{project.toolchain}-{machine}-{way}").outcome(
                    options
                )
                for machine, environment in machines.items()
            ]
            for way, options in ways.items()
        }
        print(
            f"| {name} | {' | '.join(' / '.join(each) for each in outcomes.values())} |", flush=True
        )
        return outcomes

    print(f"| Project | {' | '.join(way + ': ' + ' / '.join(machines) for way in ways)} |")
    print("|---" * (len(ways) + 1) + "|")
    with ThreadPoolExecutor(2) as pool:
        rows = list(pool.map(row, arguments.project or PROJECTS))
    sdk = MACHINES["HPC"](work)
    on_the_sdk = [
        Trial(PROJECTS[name], sdk, work / f"{name}-HPC").outcome(ways["ours"])
        for name in ([] if arguments.machine or arguments.project else ["llama-cpp-python", "Gloo"])
    ]
    print(f"On the HPC SDK's layout: {', '.join(on_the_sdk) or 'not run'}")
    totals = {way: [outcome for each in rows for outcome in each[way]] for way in ways}
    print("; ".join(f"{way}: {all_.count('works')} of {len(all_)}" for way, all_ in totals.items()))
    ours = totals["ours"]
    is_silent = any(re.fullmatch(r"CPU|no \w+", outcome) for outcome in ours)
    misses = len(ours) - ours.count("works")
    return int(
        is_silent
        or not set(on_the_sdk) <= {"works"}
        or misses > len(PROJECTS) * len(LISTED_MACHINES) - GOAL
    )


if __name__ == "__main__":
    sys.exit(main())
