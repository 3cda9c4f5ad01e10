"""The rows that the tables lack, each with its file. "?" stands for what no package tells."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling import registry
from tooling.registry import LOG, version_of
from tooling.shell import Failure, run

Rows = Iterator[tuple[str, str]]
CUDA = "data/cuda_releases.txt"
ARCHITECTURES = "data/architectures.txt"
BUILDS = "data/framework_builds.txt"


def _table(path: Path) -> list[list[str]]:
    lines = (line for line in path.read_text().splitlines() if line and line[0] != "#")
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def _release(version: str) -> str:
    return ".".join(version.split(".")[:2])


def _last(pattern: str, text: str, offset: int | None = None) -> str:
    found = re.findall(pattern, text)
    if not found:
        return "?"
    return str(found[-1] if offset is None else int(found[-1]) + offset)


def _changed_numbers(source: Path, release: str, required: list[str]) -> str:
    """A wheel's major is the number in its library's SONAME, except for 0 and 1."""
    rows = _table(source / CUDA)
    known = dict(word.split("=") for row in rows for word in row[-1].split())
    changes = []
    for stem, ships_with, wheel, *_ in _table(source / "data/toolkit_libraries.txt"):
        number = _last(rf"nvidia-{wheel}==(\d+)", "\n".join(required))
        old = known.get(stem, "major").replace("major", release.split(".")[0])
        if not ships_with and old not in ("release", "0", "1") and number not in (old, "?"):
            changes.append(f"{stem}={number}")
    return " ".join(changes)


def _for_toolkit(source: Path, version: str, work: Path) -> Rows:
    registry.install(f"cuda-toolkit[nvcc]=={version}", work)
    nvcc = next(work.glob("nvidia/*/bin/nvcc"), None)
    if nvcc is None:
        raise Failure(f"the wheels of CUDA {version} hold no nvidia/*/bin/nvcc")
    header = (nvcc.parents[1] / "include/crt/host_config.h").read_text()
    (work / "empty.cu").touch()
    ptx = run(nvcc, "-ptx", work / "empty.cu", "-o", "-", log=LOG, check=False).stdout
    standards = re.findall(r"'c\+\+([12]\d)'", run(nvcc, "--help", log=LOG).stdout)
    release = _release(version)
    previous = _table(source / CUDA)[-1]
    # A whole major runs on the same drivers.
    is_minor = version_of(previous[0])[0] == version_of(release)[0]
    oldest_gcc, oldest_clang = (cell.split("-")[0] if is_minor else "?" for cell in previous[6:8])
    cells = [
        release,
        "?",
        *(previous[2:4] if is_minor else ["?", "?"]),
        _last(r"\.version (\S+)", ptx),
        _last(r"\.target sm_(\d+)", ptx),
        oldest_gcc + "-" + _last(r"#if __GNUC__ > (\d+)", header),
        oldest_clang + "-" + _last(r"\(__clang_major__ >= (\d+)", header, -1),
        _last(r"\|\| _MSC_VER >= (\d+)", header, -1),
        max(standards, default="?"),
        "",
        "",
        "FILES",
        _changed_numbers(source, release, registry.requirements(f"cuda-toolkit=={version}", work)),
    ]
    yield CUDA, " | ".join(cells).rstrip()

    listed = re.findall(r"sm_(\d+)", run(nvcc, "--list-gpu-code", log=LOG).stdout)
    rows = _table(source / ARCHITECTURES)
    for sm in sorted(set(listed) - {row[0] for row in rows}, key=int):
        yield ARCHITECTURES, f"{sm} | ? | ? | {release} | | | FILES"
        yield "data/gpus.txt", f"{sm} | GPUS | ?"
    for row in rows:
        if not row[4] and row[0] not in listed:
            yield ARCHITECTURES, " | ".join([*row[:4], previous[0], *row[5:]]) + "  (changed)"


def for_cuda(source: Path) -> Rows:
    newest = version_of(_table(source / CUDA)[-1][0])
    last_updates = {_release(each): each for each in registry.versions("cuda-toolkit")}
    for release, version in last_updates.items():
        if version_of(release) > newest:
            with TemporaryDirectory() as work:
                yield from _for_toolkit(source, version, Path(work))


def for_frameworks(source: Path) -> Rows:
    """For each package on PyPI, the newest release, in the form of its first row."""
    seen = set()
    rows = _table(source / BUILDS)
    for row in rows:
        name, extras = re.findall(r"^([\w-]+)(\[.*\])?", row[6])[0]
        if row[7] != "PyPI" or name in seen:
            continue
        seen.add(name)
        version = registry.versions(name)[-1]
        known = max(version_of(each[1].split("-")[-1]) for each in rows if each[0] == row[0])
        if version_of(version)[:2] <= known:
            continue
        with TemporaryDirectory() as work:
            required = "\n".join(registry.requirements(f"{name}=={version}", Path(work)))
        cuda = _last(r"(?:cuda-toolkit|nvidia-cuda-runtime)\S*?[=>~]=(\d+\.\d+)", required)
        oldest = _last(r"nvidia-cudnn\S*?[=>~]=(\d+\.\d+)", required)
        is_pinned = re.search(r"nvidia-cudnn[\w-]*==", required)
        cudnn = f"{oldest}-{oldest if is_pinned else oldest.split('.')[0]}" if row[3] else ""
        cells = [row[0], _release(version), cuda, cudnn, "?", "?", f"{name}{extras}=={version}"]
        yield BUILDS, " | ".join([*cells, *row[7:10], "unverified", "WHEELS"])


def for_libraries(source: Path) -> Rows:
    major = version_of(_table(source / CUDA)[-1][0])[0]
    for file in sorted(source.glob("cmake/libraries/*.cmake")):
        text = file.read_text()
        wheel = _last(r'\bWHEEL "(.*?)"', text).replace("{cuda}", str(major))
        known = _last(r"\bNEWEST ([\d.]+)", text)
        # A library may come out for a new CUDA some time after the toolkit.
        for version in registry.versions(wheel, may_be_absent=True)[-1:]:
            if version_of(version)[:2] > version_of(known):
                yield f"cmake/libraries/{file.name}", f"NEWEST {_release(version)}"
