"""The Python command, run as a process, with a stand-in for the native doctor."""

from __future__ import annotations

import json
import os
import signal
import stat
import subprocess
import sys
import tempfile
import unittest
import warnings
import zipfile
from pathlib import Path
from typing import Any

from gpustack_cmake import unpack

# It reports its arguments and the files below them.
STAND_IN = """
import json, os, pathlib, sys, time
words = sys.argv[1:]
files = {
    str(path): "a link" if path.is_symlink() else path.read_text()
    for word in words if os.path.isdir(word)
    for path in pathlib.Path(word).rglob("*") if not path.is_dir()
}
print(json.dumps({"words": words, "files": files}, ensure_ascii=False))
print(*words, file=sys.stderr)
if "STAND_IN_WAITS" in os.environ:
    pathlib.Path(os.environ["STAND_IN_WAITS"]).write_text("started")
    time.sleep(600)
sys.exit(int(os.environ.get("STAND_IN_EXIT", "0")))
"""
COMMAND = (
    "import pathlib, sys; from gpustack_cmake.doctor import main;"
    "sys.exit(main(pathlib.Path('stand-in').absolute()))"
)
METADATA = "a-1.dist-info/METADATA"


class DoctorTest(unittest.TestCase):
    def setUp(self) -> None:
        work = tempfile.TemporaryDirectory()
        self.addCleanup(work.cleanup)
        self.work = Path(work.name).resolve()
        self.temporary = self.work / "tmp"
        self.temporary.mkdir()
        (self.work / "stand-in").write_text(f"#!{sys.executable}\n{STAND_IN}")
        (self.work / "stand-in").chmod(0o755)
        self.env = {"TMPDIR": str(self.temporary), "PYTHONUTF8": "1"}
        self.env["PYTHONPATH"] = str(Path(unpack.__file__).resolve().parents[1])

    def wheel(self, *members: str | zipfile.ZipInfo, name: str = "a.whl", text: str = "x") -> Path:
        path = self.work / name
        path.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(path, "w") as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of a name that comes twice.
            for member in (METADATA, *members):
                archive.writestr(member, text)
        return path

    def doctor(self, *words: str, code: int = 0) -> subprocess.CompletedProcess[str]:
        before = set(self.work.rglob("*"))
        command = [sys.executable, "-c", COMMAND, *words]
        result = subprocess.run(
            command, cwd=self.work, env=self.env, capture_output=True, encoding="utf-8", check=False
        )
        self.assertEqual(result.returncode, code, result.stderr)
        self.assertEqual(set(self.work.rglob("*")), before)
        return result

    def seen(self, *words: str) -> Any:
        return json.loads(self.doctor(*words).stdout)

    def test_a_wheel_in_another_programs_command_stays_packed(self) -> None:
        self.wheel()
        for verb in ("run", "build"):
            words = [verb, "--", "pip", "install", "a.whl"]
            self.assertEqual(self.seen(*words)["words"], words)

    def expect_refusal(self, text: str, *before: str) -> None:
        result = self.doctor(*before, "a.whl", code=2)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, rf"\Agpustack-doctor: a\.whl .*{text}.*\n\Z")

    def test_all_else_passes_through(self) -> None:
        self.wheel()
        (self.work / "directory.whl").mkdir()
        for words in (
            [],
            ["advise", "--gpu", "T4"],
            ["--gpu=a.whl", "--isolated", "stand-in", "", "missing.whl", "directory.whl"],
        ):
            with self.subTest(words):
                self.assertEqual(self.seen(*words)["words"], words)

    def test_a_wheel_is_shown_where_it_lies(self) -> None:
        wheel = self.wheel("a/b.so")
        result = self.doctor("--gpu", "RTX 2080", "--isolated", "a.whl")
        self.assertEqual(result.stderr, f"--gpu RTX 2080 --isolated {wheel}\n")
        files = {f"{wheel}/{METADATA}": "x", f"{wheel}/a/b.so": "x"}
        self.assertEqual(json.loads(result.stdout)["files"], files)

    def test_a_wheel_after_the_end_of_the_options(self) -> None:
        wheel = self.wheel(name="-a.whl")
        self.assertEqual(self.seen("--", "-a.whl")["words"], ["--", str(wheel)])

    def test_wheels_of_one_name_stay_apart_and_json_stays_valid(self) -> None:
        one = self.wheel(name='o"n\\e é/a.whl', text="1")
        two = self.wheel(name="two/a.whl", text="2")
        files = {f"{one}/{METADATA}": "1", f"{two}/{METADATA}": "2"}
        self.assertEqual(self.seen("--json", str(one), str(two))["files"], files)

    def test_the_exit_status_is_the_native_one(self) -> None:
        self.wheel()
        self.env["STAND_IN_EXIT"] = "1"
        self.doctor(code=1)
        self.doctor("a.whl", code=1)

    def test_a_missing_native_doctor_is_named(self) -> None:
        self.wheel()
        (self.work / "stand-in").unlink()
        self.assertIn("cannot run", self.doctor("a.whl", code=2).stderr)

    def test_names_that_lead_out(self) -> None:
        for name in ("../../b", "a/../../../b", f"{self.work}/b", "..\\b", "C:/b", "a/C:b"):
            with self.subTest(name):
                self.wheel(name)
                self.expect_refusal("could lead out")

    def test_a_link_is_never_made(self) -> None:
        link = zipfile.ZipInfo("link")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        wheel = self.wheel(link, text=str(self.work))
        self.assertEqual(self.seen("a.whl")["files"][f"{wheel}/link"], str(self.work))
        self.wheel(link, "link/b", text=str(self.work))
        self.expect_refusal("two of its members have one name")

    def test_damage(self) -> None:
        whole = self.wheel(text="contents").read_bytes()
        self.wheel(name="good.whl")
        for data in (
            b"",
            b"text",
            whole[:-30],
            whole[10:],
            whole.replace(b"contents", b"Contents"),
        ):
            with self.subTest(data):
                (self.work / "a.whl").write_bytes(data)
                self.expect_refusal("is a damaged archive", "good.whl")
        self.wheel(METADATA)
        self.expect_refusal("two of its members have one name")

    def test_an_archive_that_is_no_wheel(self) -> None:
        zipfile.ZipFile(self.work / "a.whl", "w").close()
        self.expect_refusal("is not a wheel")

    def declare(self, field: str, value: int) -> None:
        """Writes a wheel whose list of members says this of its file."""
        with zipfile.ZipFile(self.work / "a.whl", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(METADATA, "x" * 100_000)
            setattr(archive.infolist()[0], field, value)

    def test_the_limit_on_size(self) -> None:
        self.declare("file_size", unpack.MAX_BYTES)
        self.doctor("a.whl")
        self.declare("file_size", unpack.MAX_BYTES + 1)
        self.expect_refusal("limit of 16 GiB")
        self.declare("file_size", 10)
        self.expect_refusal("is a damaged archive")

    def test_members_that_are_not_read(self) -> None:
        self.declare("flag_bits", 1)
        self.expect_refusal("encrypted")
        self.declare("compress_type", zipfile.ZIP_BZIP2)
        self.expect_refusal("neither stored nor deflated")

    def test_the_limits_on_members(self) -> None:
        self.wheel(*map(str, range(unpack.MAX_MEMBERS)), text="")
        self.expect_refusal("limit of 100000 files")
        self.wheel(*(f"{i}{'/d' * 50}" for i in range(2000)))
        self.expect_refusal("limit of 100000 files")
        self.wheel(*(f"{i}{'n' * 60_000}" for i in range(600)))
        self.expect_refusal("limit of 32 MiB")
        self.wheel("d/" * 63 + "f")
        self.doctor("a.whl")
        self.wheel("d/" * 64 + "f")
        self.expect_refusal("limit of 64 directories")

    def test_a_signal_leaves_nothing_behind(self) -> None:
        self.wheel()
        started = self.work / "started"
        os.mkfifo(started)
        self.env["STAND_IN_WAITS"] = str(started)
        command = [sys.executable, "-c", COMMAND, "a.whl"]
        with subprocess.Popen(command, cwd=self.work, env=self.env) as process:
            started.read_text()
            self.assertEqual(len(list(self.temporary.glob(f"*/a.whl/{METADATA}"))), 1)
            process.terminate()
        self.assertEqual(process.returncode, 128 + signal.SIGTERM)
        self.assertEqual(list(self.temporary.iterdir()), [])
