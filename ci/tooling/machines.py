"""Ordinary machines, made of real files, on which other people's projects are built.

Each function gives the environment of a shell there. Run it under ci/cells/without-cuda.
"""

import json
import os
import re
import shutil
from pathlib import Path

from .shell import run
from .toolchains import install

Environment = dict[str, str]
MATH_LIBRARIES = re.compile(r"(lib)?(cublas|cufft|curand|cusolver|cusparse|nvblas)")


def wheels() -> Path:
    return next(install("wheels-all").glob("lib/*/site-packages/nvidia"))


def shell(work: Path, *directories: Path) -> Environment:
    """With these directories first on PATH."""
    (work / "tools").mkdir(parents=True, exist_ok=True)
    if not (work / "tools/cmake").exists():
        (work / "tools/cmake").symlink_to(install("cmake-3.31") / "bin/cmake")
    path = ":".join(map(str, (*directories, work / "tools", "/usr/bin", "/bin")))
    return {"PATH": path, "HOME": str(work / "home")}


def link_tree(source: Path, target: Path) -> None:
    """Hard links take no space, and no path leads back to where the files came from."""
    shutil.copytree(source, target, symlinks=True, copy_function=os.link, dirs_exist_ok=True)


def add_plain_names(directory: Path) -> None:
    for library in directory.glob("*.so.*"):
        plain = directory / (library.name.split(".so.")[0] + ".so")
        if not plain.exists():
            plain.symlink_to(library.name)


def lay_out_toolkit(root: Path) -> None:
    """As NVIDIA's installer does. Wheels have no stub of the driver, so that is a stand-in."""
    link_tree(wheels() / "cu13", root)
    (root / "lib").rename(root / "lib64")
    add_plain_names(root / "lib64")
    stubs = root / "lib64/stubs"
    stubs.mkdir()
    for name in ("cuda", "nvidia-ml"):
        flags = ["-shared", "-xc", os.devnull, f"-Wl,-soname,lib{name}.so.1"]
        run("cc", *flags, "-o", stubs / f"lib{name}.so", log=root.parent / "log")


def system_toolkit(work: Path) -> Environment:
    """CUDA 13.0 on PATH, and an active venv with cuDNN and NCCL."""
    toolkit, venv = work / "classic/cuda", work / "classic/venv"
    if not venv.exists():
        lay_out_toolkit(toolkit)
        run("python3", "-m", "venv", "--without-pip", venv, log=work / "log")
        for library in ("cudnn", "nccl"):
            link_tree(
                wheels() / library, next(venv.glob("lib/*/site-packages")) / "nvidia" / library
            )
    return shell(work, venv / "bin", toolkit / "bin") | {
        "VIRTUAL_ENV": str(venv),
        "LD_LIBRARY_PATH": str(toolkit / "lib64"),
    }


def only_wheels(work: Path) -> Environment:
    venv = install("wheels-all")
    return shell(work, venv / "bin") | {"VIRTUAL_ENV": str(venv)}


def conda(work: Path) -> Environment:
    """conda-forge's CUDA 12.9, activated."""
    dump = ["/usr/bin/python3", "-c", "import json, os; print(json.dumps(dict(os.environ)))"]
    micromamba = shutil.which("micromamba") or "micromamba"
    activated = run(
        micromamba, "run", "-p", install("conda-all"), *dump, log=work / "log", env=shell(work)
    )
    environment: Environment = json.loads(activated.stdout.splitlines()[-1])
    return environment


def hpc_sdk(work: Path) -> Environment:
    """CUDA 13.0's files where the HPC SDK keeps them. Only NVHPC_ROOT leads there."""
    sdk = work / "hpc_sdk/Linux_x86_64/25.9"
    if not sdk.exists():
        lay_out_toolkit(sdk / "cuda/13.0")
        for directory in ("include", "lib64"):
            (sdk / "math_libs/13.0" / directory).mkdir(parents=True)
            for file in list((sdk / "cuda/13.0" / directory).iterdir()):
                if MATH_LIBRARIES.match(file.name):
                    file.rename(sdk / "math_libs/13.0" / directory / file.name)
        link_tree(wheels() / "nccl", sdk / "comm_libs/13.0/nccl")
        add_plain_names(sdk / "comm_libs/13.0/nccl/lib")
    return shell(work) | {"NVHPC_ROOT": str(sdk)}


MACHINES = {"A": system_toolkit, "B": only_wheels, "C": conda, "HPC": hpc_sdk}
