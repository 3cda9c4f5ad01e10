"""Installs the real toolchains of ci/matrix.json into the cache."""

import json
import re
import shutil
import subprocess
import sys
import urllib.request
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .shell import CACHE, SOURCE, Failure, run

TOOLCHAINS = CACHE / "toolchains"


@dataclass(frozen=True)
class Toolchain:
    # conda, pip, debian (unpacked) or system (through ci/system-packages); or sdist or
    # debian-source, which put someone's project into the directory "source"
    source: str
    size: str
    packages: list[str]
    options: list[str] = field(default_factory=list)


def read_toolchains() -> dict[str, Toolchain]:
    data = json.loads((SOURCE / "ci/matrix.json").read_text())
    return {name: Toolchain(**fields) for name, fields in data["toolchains"].items()}


def install(name: str) -> Path:
    """Returns the toolchain's folder, having installed it unless this very one is there."""
    toolchain = read_toolchains()[name]
    folder = TOOLCHAINS / name
    marker = folder / ".installed"
    recipe = json.dumps({**asdict(toolchain), "size": None})
    log = TOOLCHAINS / f"{name}.log"
    if toolchain.source == "system":
        run(SOURCE / "ci/system-packages", *toolchain.packages, log=log)
        folder.mkdir(exist_ok=True)
    elif not marker.exists() or marker.read_text() != recipe:
        print(f"Installing {name} ({toolchain.size}) into {folder}", file=sys.stderr, flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        installers = {"conda": _from_conda, "pip": _from_pip, "debian": _from_debian}
        installers |= {"sdist": _from_sdist, "debian-source": _from_debian_source}
        installers[toolchain.source](toolchain, folder, log)
    marker.write_text(recipe)
    return folder


def _from_conda(toolchain: Toolchain, folder: Path, log: Path) -> None:
    if not shutil.which("micromamba"):
        raise Failure("micromamba is not on PATH")
    create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
    run(*create, "--prefix", folder, *toolchain.options, *toolchain.packages, log=log)


def _from_pip(toolchain: Toolchain, folder: Path, log: Path) -> None:
    run(sys.executable, "-m", "venv", folder, log=log)
    options = list(toolchain.options)
    if "--platform" in options:
        options += ["--target", str(folder / "foreign")]
    pip = [str(folder / "bin/pip"), "install", "--only-binary=:all:", "--no-compile"]
    # These are large, so pip shows its progress.
    command = [*pip, "--no-cache-dir", "--disable-pip-version-check", *options, *toolchain.packages]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        raise Failure(f"pip could not install {folder.name}")


def _from_sdist(toolchain: Toolchain, folder: Path, log: Path) -> None:
    """`pip download` would run the project's build, so pip is only asked where the file is."""
    name, version = toolchain.packages[0].split("==")
    listing = run(sys.executable, "-m", "pip", "index", "versions", "-vv", name, log=log).stdout
    link = re.search(rf"link (\S+-{re.escape(version)}\.tar\.gz)", listing)
    if not link:
        raise Failure(f"the index has no source archive of {name} {version}")
    folder.mkdir(parents=True)
    archive, _ = urllib.request.urlretrieve(link[1], folder / "source.tar.gz")
    (folder / "source").mkdir()
    run(
        "tar",
        "xf",
        archive,
        "--strip-components=1",
        "--no-same-owner",
        log=log,
        cwd=folder / "source",
    )


def _private_apt(apt: Path, kind: str, suite: str, options: list[str], log: Path) -> list[str]:
    """The command for an apt with its own sources, which leaves the system's as it is."""
    listing = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(CODENAME)", log=log).stdout
    mirror = re.search(r"^(\S+) bookworm$", listing, re.MULTILINE)
    if not mirror:
        raise Failure("this machine's apt has no Debian 12 source")
    (apt / "lists/partial").mkdir(parents=True)
    keys = "/usr/share/keyrings/debian-archive-keyring.gpg"
    (apt / "sources.list").write_text(f"{kind} [signed-by={keys}] {mirror[1]} {suite}\n")
    settings = {"Etc::SourceList": apt / "sources.list", "Etc::SourceParts": apt / "lists/partial"}
    settings |= {"State::Lists": apt / "lists", "Cache": apt}
    command = ["apt-get", *(f"-oDir::{name}={value}" for name, value in settings.items()), *options]
    run(*command, "update", log=log)
    return command


def _from_debian_source(toolchain: Toolchain, folder: Path, log: Path) -> None:
    apt = folder / "apt"
    command = _private_apt(apt, "deb-src", "trixie main contrib", toolchain.options, log)
    run(*command, "source", "--download-only", *toolchain.packages, log=log, cwd=apt)
    run("dpkg-source", "--extract", next(apt.glob("*.dsc")), folder / "source", log=log)
    shutil.rmtree(apt)


def _from_debian(toolchain: Toolchain, folder: Path, log: Path) -> None:
    apt = folder / "apt"
    command = _private_apt(apt, "deb", "bookworm main non-free", toolchain.options, log)
    run(*command, "download", *toolchain.packages, log=log, cwd=apt)
    for package in apt.glob("*.deb"):
        run("dpkg", "--extract", package, folder, log=log)
    shutil.rmtree(apt)
    if (folder / "usr/bin/nvcc").exists():
        _move_debian_toolkit(folder)


def _move_debian_toolkit(folder: Path) -> None:
    """Debian's nvcc script, its profile and some links assume that they are in /."""
    for link in folder.rglob("*"):
        if link.is_symlink() and (target := link.readlink()).is_absolute():
            moved = folder / target.relative_to("/")
            if moved.exists():
                link.unlink()
                link.symlink_to(moved)
    for file in (folder / "usr/bin/nvcc", folder / "etc/nvcc.profile"):
        file.write_text(re.sub(r"/usr/(?=lib)", lambda _: f"{folder}/usr/", file.read_text()))
    # CMake looks for Debian's copy only in the real /usr.
    (folder / "usr/lib/nvidia-cuda-toolkit/nvvm").symlink_to("../cuda/nvvm")
    (folder / "usr/nvvm").symlink_to("lib/cuda/nvvm")
    with (folder / "etc/nvcc.profile").open("a") as profile:
        profile.write(f'INCLUDES += "-I{folder}/usr/include"\nPATH += {folder}/usr/bin:\n')
