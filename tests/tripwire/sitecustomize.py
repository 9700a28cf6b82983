"""A fault at a chosen change to the disk, so that it strikes at the same point on any machine.

With this folder on PYTHONPATH, FAULT="KIND STAGE N" strikes at the stage's Nth change, or as it
ends if it makes fewer. The kind `record` counts DVC's own changes, from the stage's end on.
"""

import atexit
import contextlib
import errno
import os
import signal
import sys

CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir"}


def at_change(number, strike, armed=lambda event, arguments: True):
    left = number

    def hook(event, arguments):
        nonlocal left
        opening = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if not armed(event, arguments) or not (opening or event in CHANGES):
            return
        if "__pycache__" not in str(arguments[0]) and (left := left - 1) == 0:
            if opening and not isinstance(arguments[0], int):
                os.close(os.open(arguments[0], arguments[2], 0o666))  # emptied, and not yet written
            strike()

    sys.addaudithook(hook)


def kill(*pids):
    os.write(2, b"FAULT struck\n")
    for pid in pids:
        os.kill(int(pid), signal.SIGKILL)


def fill_the_disk():
    os.write(2, b"FAULT struck\n")
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def in_dvc(kind, stage, number):
    os.environ["FAULT_DVC"] = str(os.getpid())
    started = []

    def after_the_stage(event, arguments):
        if event == "subprocess.Popen" and (arguments[3] or {}).get("DVC_STAGE") == stage:
            started.append(True)
        return started

    if kind == "record":
        at_change(number, lambda: kill(os.getpid()), after_the_stage)


def in_stage(kind, number):
    dvc, own = os.environ["FAULT_DVC"], os.getpid()
    if kind == "disk":
        at_change(number, fill_the_disk)
    elif pids := {"stage": [own], "dvc": [dvc], "both": [dvc, own]}.get(kind):
        at_change(number, lambda: (atexit.unregister(kill), kill(*pids)))
        atexit.register(kill, *pids)


def in_worker(trap):
    def hook(event, arguments):
        if event == "os.mkdir" and "ledger/scrub" in str(arguments[0]):
            with contextlib.suppress(FileNotFoundError):
                os.remove(trap)  # noqa: PTH107
                kill(os.getppid(), os.getpid())

    sys.addaudithook(hook)


if trap := os.environ.get("FAULT_WORKER"):
    in_worker(trap)
if fault := os.environ.get("FAULT"):
    kind, stage, number = fault.split()
    if sys.orig_argv[1:3] == ["-m", "dvc"]:
        in_dvc(kind, stage, int(number))
    elif os.environ.get("DVC_STAGE") == stage and sys.orig_argv[1] == "-m":
        in_stage(kind, int(number))
