"""random_commands.py DOCTOR WORK COUNT: commands do the same with and without `run`."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

LIMIT = 60
EXPLANATION = b"\ngpustack-doctor: "
# It counts a signal until SIGUSR2, which is passed on after any copy of that signal.
COUNTER = """
import os, signal, sys
if sys.argv[1] == "apart":
    os.setpgid(0, 0)
reader, writer = os.pipe()
os.set_blocking(writer, False)
signal.set_wakeup_fd(writer)
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGUSR2):
    signal.signal(number, lambda *_: None)
print("ready", flush=True)
while os.read(reader, 1)[0] != signal.SIGUSR2:
    print("signal", flush=True)
"""


def step(dice, name):
    descriptor = dice.randint(3, 9)
    size = dice.choice([1, 4096, 65536, 300000])
    return dice.choice(
        [
            f"exec {descriptor}>{name}; /bin/echo a,b >&{descriptor}; echo c,d >&{descriptor}",
            f"exec {descriptor}>&-; gzip -nc data >{name}",
            f"head -c {size} data",
            f"head -c {size} data >&2",
            f"head -c {size} data >{name}",
            f"cat >{name}",
            f"env | grep -v '^_=' | sort >{name}",
            f"ls -A /proc/self/fd . >{name}",
            f"grep -E '^(Sig(Blk|Ign)|Umask)' /proc/self/status >{name}",
            "echo CUDA out of memory; echo then >&2",
            "printf 'no line end'",
        ]
    )


def outcome(command, folder, data, setting):
    """The status, both outputs and all files. `setting` is what a shell does before it starts."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "data").write_bytes(data)
    result = subprocess.run(
        ["bash", "-c", f'{setting}\nexec "$@"', "bash", *command],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        input=data[:1000],
        capture_output=True,
        timeout=LIMIT,
        check=False,
    )
    outputs = [result.stdout, result.stderr]
    if result.returncode != 0:
        outputs = [output.split(EXPLANATION)[0] for output in outputs]
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    return {"status": result.returncode, "outputs": outputs, "files": files}


def compare(doctor, work, dice):
    steps = [step(dice, f"file{i}") for i in range(dice.randint(1, 5))]
    ending = dice.choice(["", "", "exit 0", "exit 3", "kill -TERM $$", "kill -KILL $$"])
    command = ["bash", "-c", "\n".join([*steps, ending])]
    settings = ["exec 2>&1", "exec <&-", "exec >&-", "exec 3>kept", "umask 077"]
    settings += [f"trap '' {name}" for name in ("CHLD", "HUP", "PIPE")]
    setting = "\n".join(dice.sample(settings, dice.randint(0, 3)))
    data = dice.randbytes(300000)
    bare = outcome(command, work / "case", data, setting)
    relayed = outcome([doctor, "run", "--", *command], work / "case", data, setting)
    for part, expected in bare.items():
        assert relayed[part] == expected, f"other {part} after {setting!r} for {command[2]!r}"


def start(*command, **options):
    child = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options)
    assert child.stdout.readline() == b"ready\n"
    return child


def check_signals_arrive_once(doctor):
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        for place, send in (("with", os.killpg), ("with", os.kill), ("apart", os.killpg)):
            child = start(doctor, "run", "--", sys.executable, "-c", COUNTER, place)
            send(child.pid, number)
            assert child.stdout.readline() == b"signal\n"
            time.sleep(0.1)  # Else a second copy could come after the end.
            child.send_signal(signal.SIGUSR2)
            assert child.stdout.read() == b"", f"{number!r} by {send.__name__} came twice"
            assert child.wait(LIMIT) == 0


def check_killed_run_is_not_ok(doctor, report):
    run = [doctor, "run", "--report", report, "--"]
    for number, script, status in (
        (signal.SIGTERM, "echo ready; exec sleep 600", -signal.SIGTERM),
        (signal.SIGKILL, "echo ready; exec sleep 600", -signal.SIGKILL),
        (signal.SIGTERM, "trap 'exit 0' TERM; echo ready; while :; do sleep 0.05; done", 0),
    ):
        subprocess.run([*run, "true"], check=True)
        assert json.loads(report.read_text())["verdict"] == "ok"
        child = start(*run, "sh", "-c", script)
        child.send_signal(number)
        assert child.wait(LIMIT) == status
        assert json.loads(report.read_text())["verdict"] == "unexamined", script


def check_it_ends_with_the_command(doctor):
    # Nobody reads the first one's output, and the second leaves a program that never stops writing.
    child = start(doctor, "run", "--", "yes", "ready")
    time.sleep(0.2)
    child.terminate()
    assert child.wait(LIMIT) == -signal.SIGTERM
    child = start(doctor, "run", "--", "sh", "-c", "yes ready & sleep 0.1")
    while child.poll() is None:
        child.stdout.read(1000)
    child.stdout.close()
    child = start(doctor, "run", "--", "yes", "ready")
    child.stdout.close()
    assert child.wait(LIMIT) == -signal.SIGPIPE
    for _ in range(300):
        subprocess.run(
            [doctor, "run", "--", "true"],
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
            timeout=LIMIT,
            check=True,
        )


def main():
    doctor, work, count = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    seed = os.environ.get("GPUSTACK_TEST_SEED", "1")
    print(f"seed {seed}")
    dice = random.Random(seed)
    for _ in range(count):
        compare(doctor, work, dice)
    check_signals_arrive_once(doctor)
    check_killed_run_is_not_ok(doctor, work / "report.json")
    check_it_ends_with_the_command(doctor)


if __name__ == "__main__":
    main()
