"""The gpustack-doctor command: the native doctor, with each wheel unpacked for it."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from .unpack import Refusal, unpack

NATIVE = Path(__file__).parent / "bin" / ("gpustack-doctor" + (".exe" if os.name == "nt" else ""))
MISUSE = 2


def main(native: Path = NATIVE) -> int:
    words = sys.argv[1:]
    wheels = [
        position
        for position, word in enumerate(words)
        if word.lower().endswith(".whl") and os.path.isfile(word)
    ]
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # An exception lets the temporary directories be removed.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        if wheels and words[0] not in ("run", "build"):  # What follows is another program's.
            return _examine(native, words, wheels)
        if os.name == "nt":
            return subprocess.call([str(native), *words])
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, which exec would keep.
        os.execv(native, [str(native), *words])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return MISUSE
    except OSError as error:
        print(f"gpustack-doctor: cannot run {native}: {error}", file=sys.stderr)
        return MISUSE


def _examine(native: Path, words: list[str], wheels: list[int]) -> int:
    command = list(words)
    homes: dict[Path, Path] = {}
    with contextlib.ExitStack() as cleanup:
        for position in wheels:
            wheel = Path(words[position]).absolute()
            # Wheels of one name may come from two directories, so each has its own.
            made = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="gpustack-doctor-"))
            temporary = Path(made).resolve()
            try:
                unpack(wheel, temporary / wheel.name)
            except Refusal as refusal:
                print(f"gpustack-doctor: {words[position]} {refusal}", file=sys.stderr)
                return MISUSE
            command[position] = str(temporary / wheel.name)
            homes[temporary] = wheel.parent.resolve()
        result = subprocess.run([str(native), *command], capture_output=True, check=False)
    sys.stdout.buffer.write(_with_homes(result.stdout, homes))
    sys.stdout.flush()
    sys.stderr.buffer.write(_with_homes(result.stderr, homes))
    return result.returncode if result.returncode >= 0 else 128 - result.returncode


def _with_homes(output: bytes, homes: dict[Path, Path]) -> bytes:
    def spelled(path: Path) -> bytes:
        text = path.as_posix().rstrip("/")
        if not output.startswith(b"{"):
            return os.fsencode(text)
        return json.dumps(text, ensure_ascii=False)[1:-1].encode(errors="replace")

    for temporary, home in homes.items():
        output = output.replace(spelled(temporary), spelled(home))
    return output
