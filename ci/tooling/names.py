"""Makes the tables in data/names: which releases declare each name of CUDA and cuDNN."""

import itertools
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tooling import headers, registry
from tooling.declarations import Declared, declared_in
from tooling.registry import LOG, version_of
from tooling.shell import Failure, run


@dataclass(frozen=True)
class Table:
    name: str
    package: str  # Its newest version is the newest release.
    parts: str  # The toolkit's wheels that hold the headers.
    includes: str  # Each release has them, unless they hold a "*".


TABLES = (
    Table(
        "cuda",
        "cuda-toolkit",
        "runtime crt cccl nvml",
        "cuda_runtime.h cuda.h cudaTypedefs.h cuda_fp*.h cuda_bf16.h cuComplex.h mma.h nvml.h "
        "math_constants.h cuda_awbarrier_primitives.h cuda_pipeline_primitives.h "
        "cooperative_groups.h cub/cub.cuh cub/iterator/*.cuh thrust/*.h thrust/iterator/*.h",
    ),
    Table(
        "cuda_libraries",
        "cuda-toolkit",
        "cublas cusparse cufft cusolver curand nvrtc",
        "cublas_v2.h cublasLt.h cublasXt.h cusparse.h cufft.h cufftXt.h cusolverDn.h cusolverSp.h "
        "curand.h curand_kernel.h nvrtc.h",
    ),
    Table("cudnn", "nvidia-cudnn-cu12", "", "cudnn.h"),
)
SYSTEM = "assert.h math.h stdio.h stdlib.h string.h time.h"
# What no program should use.
LEFT_OUT = re.compile(
    r"^(std|cuda|nv)::|::_|^_\w*::|^(cub|thrust|cooperative_groups)::\w+::|::reserved|"
    r"^(THRUST_(PP|DETAIL)|CUB_(PP|DETAIL)|CCCL|LIBCUDACXX|NV)_|^__(cuda|nv)[A-Z]|"
    r"^__(internal|cccl)|^PFN_.*_v\d"
)
HEADING = """\
# Made by `ci/refresh --names` from the real headers. To add a release, add it to the next line.
# releases: {releases}
#
# The names of a row are in each of those releases from "first" to "last". In the releases under
# "changed", a call in the earlier form no longer compiles. A member is written type::member.
#
# first | last | changed | names
"""


def _preprocessed(includes: list[str], *flags: str) -> str:
    with TemporaryDirectory() as work:
        source, output = Path(work, "all.cpp"), Path(work, "all.ii")
        source.write_text("".join(f"#include <{name}>\n" for name in includes))
        command = ["c++", "-w", *flags, f"-idirafter{work}", str(source)]
        # The wheels of CUDA 12.0 to 12.2 lack libcu++'s headers, whose names are not wanted anyway.
        for name in run(*command, "-M", "-MG", log=LOG, check=False).stdout.split():
            if name.startswith(("cuda/", "nv/")):
                Path(work, name).parent.mkdir(parents=True, exist_ok=True)
                Path(work, name).touch()
        run(*command, "-E", "-dD", "-o", output, log=LOG)
        return output.read_text(errors="replace")


def _declared(table: Table, release: str, newest_cuda: str) -> Declared:
    """As nvcc sees the headers when it compiles for a recent GPU."""
    folder = headers.fetch(table.name, release, table.parts.split())
    cuda = release if table.parts else newest_cuda
    runtime = headers.fetch(TABLES[0].name, cuda, TABLES[0].parts.split())
    major, minor = version_of(cuda)
    macros = "__CUDACC__ __NVCC__ __CUDA_ARCH__=900 __CUDA_ARCH_LIST__=900 __CUDACC_VER_BUILD__=0 "
    macros += f"__CUDACC_VER_MAJOR__={major} __CUDACC_VER_MINOR__={minor} "
    macros += "__NV_NO_HOST_COMPILER_CHECK"
    includes = ["cuda_runtime.h"]
    for pattern in table.includes.split():
        found = sorted(str(path.relative_to(folder)) for path in folder.glob(pattern))
        includes += found if "*" in pattern else [pattern]
    if lacking := [name for name in includes[1:] if not (folder / name).exists()]:
        raise Failure(f"{folder} has no {lacking[0]}")
    text = _preprocessed(
        includes,
        *(f"-D{macro}" for macro in macros.split()),
        "-std=c++17",
        f"-I{folder}",
        f"-I{runtime}",
    )
    # These headers include only a part of libcu++.
    return declared_in(text, f"{folder}/", (f"{folder}/cuda/", f"{folder}/nv/"))


def _declares(declared: Declared, owners: set[str], name: str) -> bool:
    """A type that became another's alias keeps its members."""
    owner = name.rpartition("::")[0]
    return name in declared or (owner in declared and owner not in owners)


def rows_of(releases: dict[str, Declared]) -> Iterator[str]:
    """The releases are in order."""
    groups: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    owners = {each: {name.rpartition("::")[0] for name in releases[each]} for each in releases}
    for name in sorted({name for declared in releases.values() for name in declared}):
        there = {each: _declares(releases[each], owners[each], name) for each in releases}
        for is_there, span in itertools.groupby(releases, there.get):
            have = list(span)
            if is_there:
                changed = [
                    new
                    for old, new in itertools.pairwise(have)
                    if releases[new].get(name)
                    and releases[old].get(name, set()) - releases[new][name]
                ]
                groups[have[0], have[-1], " ".join(changed)].append(name)
    for key in sorted(groups, key=lambda cells: [version_of(cell) for cell in cells]):
        for names in textwrap.wrap(" ".join(groups[key]), 200, break_long_words=False):
            yield " | ".join([*key, names])


def _path(source: Path, table: Table) -> Path:
    return source / f"data/names/{table.name}.txt"


def _releases(source: Path, table: Table) -> list[str]:
    return str(re.findall(r"# releases: (.*)", _path(source, table).read_text())[0]).split()


def _newest(table: Table) -> str:
    return ".".join(registry.versions(table.package)[-1].split(".")[:2])


def outdated(source: Path) -> Iterator[tuple[str, str]]:
    """Each table that lacks the newest release, with what to do."""
    for table in TABLES:
        newest = _newest(table)
        if version_of(newest) > version_of(_releases(source, table)[-1]):
            yield f"data/names/{table.name}.txt", f"add {newest}, then run: ci/refresh --names"


def write(source: Path) -> None:
    # CUDA declares the C library's functions again, for the GPU.
    system = declared_in(_preprocessed(SYSTEM.split(), "-xc", "-D_GNU_SOURCE"), "/")
    newest_cuda = _releases(source, TABLES[0])[-1]
    for table in TABLES:
        releases = {
            release: {
                name: forms
                for name, forms in _declared(table, release, newest_cuda).items()
                if name not in system and not LEFT_OUT.search(name)
            }
            for release in _releases(source, table)
        }
        heading = HEADING.format(releases=" ".join(releases))
        _path(source, table).write_text(heading + "".join(f"{row}\n" for row in rows_of(releases)))
