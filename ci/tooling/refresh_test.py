"""Runs ci/refresh with no network, on a directory of small wheels that pip takes for its index."""

import os
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tooling import names

REFRESH = Path(__file__).resolve().parents[1] / "refresh"
TABLES = {
    "data/cuda_releases.txt": "13.5|620|580.65|580|9.5|75|6-16|7-22|1959|23|||FILES|cufft=12",
    "data/architectures.txt": "75|Turing||10.0|||PTX\n80|Ampere||11.0|||PTX",
    "data/toolkit_libraries.txt": "cufft||cufft|libcufft|FILES\ncublas||cublas|libcublas|FILES",
    "data/framework_builds.txt": "torch|2.9-2.16|13.2|9.28-9.28|75|3.12|torch==2.16.0|PyPI|both|"
    "wheels|verified|WHEELS",
    "cmake/libraries/cudnn.cmake": 'WHEEL "nvidia-cudnn-cu{cuda}" NEWEST 9.29',
    "data/names/cuda.txt": "# releases: 13.4 13.5",
    "data/names/cuda_libraries.txt": "# releases: 13.5",
    "data/names/cudnn.txt": "# releases: 9.29",
}
NVCC = """#!/bin/sh
case $1 in
  -ptx) echo .version 10.0; echo .target sm_80 ;;
  --help) echo "Allowed values: 'c++03','c++23','c++26'." ;;
  --list-gpu-code) echo sm_80 sm_140 ;;
esac
"""
HEADER = "#if __GNUC__ > 17\n#if (__clang_major__ >= 25)\n#if _MSC_VER < 1920 || _MSC_VER >= 1970"

OLD_RUNTIME = """
struct cudaProp { int kept, gone; };
enum { cudaOff = 1 << 2, cudaOn };
extern "C" { int cudaGone(void); int cudaKept(unsigned int size); int cudaMake(int); }
namespace cub { inline namespace V1 { template <class T = int> struct Sum { int inner; }; }
int Kept; }
"""
NEW_RUNTIME = """
struct __attribute__((aligned(8))) cudaProp { union { int kept; }; };
enum { cudaOff, cudaOn };
#define cudaMake cudaMake_v2
int cudaKept(const unsigned bytes, int flags = 0);
int cudaMake(int, void* more);
void* memcpy(void*, const void*, unsigned long);
namespace cub { using ::cuda::Kept; }
"""


class Index(unittest.TestCase):
    def setUp(self) -> None:
        folder = TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = Path(folder.name)
        for name, text in TABLES.items():
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / name).write_text(text)

    def publish(self, name: str, version: str, *requires: str, **files: str) -> None:
        stem = f"{name.replace('-', '_')}-{version}"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += ["Provides-Extra: nvcc", *(f"Requires-Dist: {each}" for each in requires)]
        files[f"{stem}.dist-info/METADATA"] = "\n".join(lines)
        files[f"{stem}.dist-info/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true"
        files[f"{stem}.dist-info/RECORD"] = ""
        with zipfile.ZipFile(self.work / f"{stem}-py3-none-any.whl", "w") as wheel:
            for path, text in files.items():
                entry = zipfile.ZipInfo(path)
                entry.external_attr = 0o100755 << 16
                wheel.writestr(entry, text)

    def refresh(self, status: int, *options: str) -> str:
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.work)}
        result = subprocess.run(
            [sys.executable, REFRESH, "--source", self.work, *options],
            env={**os.environ, **offline, "GPUSTACK_CACHE": str(self.work)},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr


class Rows(Index):
    def test_an_index_that_does_not_answer_is_a_failure(self) -> None:
        self.assertIn("refresh.log", self.refresh(2))

    def test_updates_of_known_releases_need_no_row(self) -> None:
        self.publish("cuda-toolkit", "13.5.1")
        self.publish("torch", "2.16.1")
        self.publish("nvidia-cudnn-cu12", "9.29.1")
        self.assertIn("up to date", self.refresh(0))

    def test_new_releases_are_read_from_their_packages(self) -> None:
        files = {"nvidia/cu14/bin/nvcc": NVCC, "nvidia/cu14/include/crt/host_config.h": HEADER}
        pins = ["nvidia-cufft==13.0; extra == 'all'", "nvidia-cublas==14.0; extra == 'all'"]
        self.publish("cuda-toolkit", "14.0.1", *pins, **files)
        self.publish("torch", "2.17.0", "cuda-toolkit[cublas]==14.0.1", "nvidia-cudnn-cu14==9.30.0")
        self.publish("nvidia-cudnn-cu13", "9.30.0")
        self.publish("nvidia-cudnn-cu12", "9.30.0")
        lines = self.refresh(1).splitlines()
        for row in (
            "14.0 | ? | ? | ? | 10.0 | 80 | ?-17 | ?-24 | 1969 | 26 |  |  | FILES | cufft=13",
            "140 | ? | ? | 14.0 | | | FILES",
            "75 | Turing |  | 10.0 | 13.5 |  | PTX  (changed)",
            "torch | 2.17 | 14.0 | 9.30-9.30 | ? | ? | torch==2.17.0 | PyPI | both | wheels | "
            "unverified | WHEELS",
            "NEWEST 9.30",
            "add 14.0, then run: ci/refresh --names",
            "add 9.30, then run: ci/refresh --names",
        ):
            self.assertIn(row, lines)


class Names(Index):
    def publish_toolkit(self, release: str, runtime: str, lacking: str = "") -> None:
        pins = []
        for table in names.TABLES[:2]:
            headers = {name: "" for name in table.includes.split() if name != lacking}
            for part in table.parts.split():
                files = {f"nvidia/include/{name}": "" for name in headers if "*" not in name}
                if table is names.TABLES[0]:
                    files["nvidia/include/cuda_runtime.h"] = f"#pragma once\n{runtime}"
                self.publish(f"nvidia-{part}", release, **files)
                pins.append(f"nvidia-{part}=={release}; extra == 'all'")
        self.publish("cuda-toolkit", f"{release}.0", *pins)

    def test_names_are_read_from_the_headers_of_each_release(self) -> None:
        self.publish_toolkit("13.4", OLD_RUNTIME)
        self.publish_toolkit("13.5", NEW_RUNTIME)
        self.publish("nvidia-cudnn-cu12", "9.29.1", **{"nvidia/include/cudnn.h": "int cudnnGo();"})
        self.refresh(0, "--names")
        rows = (self.work / "data/names/cuda.txt").read_text().splitlines()
        self.assertEqual(
            [row for row in rows if not row.startswith("#")],
            [
                "13.4 | 13.4 |  | cub::Sum cudaGone cudaProp::gone",
                "13.4 | 13.5 |  | cub cub::Kept cudaKept cudaOff cudaOn cudaProp cudaProp::kept",
                "13.4 | 13.5 | 13.5 | cudaMake",
                "13.5 | 13.5 |  | cudaMake_v2",
            ],
        )
        self.assertIn("9.29 | 9.29 |  | cudnnGo", (self.work / "data/names/cudnn.txt").read_text())

    def test_a_missing_header_is_no_removal_of_its_names(self) -> None:
        self.publish_toolkit("13.4", OLD_RUNTIME)
        self.publish_toolkit("13.5", NEW_RUNTIME, lacking="nvml.h")
        self.assertIn("has no nvml.h", self.refresh(2, "--names"))


if __name__ == "__main__":
    unittest.main(testRunner=unittest.TextTestRunner(sys.stdout))
