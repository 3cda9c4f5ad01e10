"""Fetches the real headers of a release of CUDA or cuDNN, and keeps them in the cache."""

import re
import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling import registry
from tooling.registry import LOG, version_of
from tooling.shell import CACHE, Failure, run

HEADERS = CACHE / "headers"
# PyPI's oldest cuDNN is 8.5.
FROM_CONDA = {"7.6": "cudnn=7.6.5.32=h01f27c4_1", "8.0": "cudnn=8.0.5.39"}


def _last_update(package: str, release: str) -> str:
    for version in reversed(registry.versions(package)):
        if version_of(version)[:2] == version_of(release):
            return f"{package}=={version}"
    raise Failure(f"the index has no {package} {release}")


def _unpack(requirement: str, folder: Path) -> None:
    with (
        TemporaryDirectory() as work,
        zipfile.ZipFile(registry.download(requirement, Path(work))) as wheel,
    ):
        for entry in wheel.namelist():
            path = entry.partition("/include/")[2].removeprefix("cccl/")
            if path and not path.endswith("/") and ".." not in path:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(wheel.read(entry))


def _fetch_cudnn(release: str, folder: Path) -> None:
    if release not in FROM_CONDA:
        cuda = 11 if version_of(release) < (8, 8) else 12
        _unpack(_last_update(f"nvidia-cudnn-cu{cuda}", release), folder)
        return
    with TemporaryDirectory() as work:
        create = ["micromamba", "create", "--yes", "--no-deps", "--channel", "conda-forge"]
        run(*create, "--root-prefix", work, "--prefix", f"{work}/e", FROM_CONDA[release], log=LOG)
        shutil.copytree(f"{work}/e/include", folder, dirs_exist_ok=True)


def _fetch_cuda(release: str, parts: list[str], folder: Path) -> None:
    with TemporaryDirectory() as work:
        lines = registry.requirements(_last_update("cuda-toolkit", release), Path(work))
    pins = [line.split(";")[0] for line in lines if "==" in line.split(";")[0]]
    wheels = {re.sub(r"(-dev)?(-cu\d+)? *==.*", "", pin).split("-")[-1]: pin for pin in pins}
    for part in parts:
        # Before CUDA 13, the headers in crt came with nvcc.
        _unpack(wheels["nvcc" if part == "crt" and part not in wheels else part], folder)


def fetch(table: str, release: str, parts: list[str]) -> Path:
    """The include directory. `parts` end the names of the toolkit's wheels; cuDNN has none."""
    folder = HEADERS / f"{table}-{release}"
    if not folder.exists():
        partial = folder.with_name(folder.name + ".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        if parts:
            _fetch_cuda(release, parts, partial)
        else:
            _fetch_cudnn(release, partial)
        partial.rename(folder)
    return folder
