"""Time a command as a whole process and find the peak memory of its process tree."""

import contextlib
import functools
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.05


class ScanError(Exception):
    """A scan did not finish, so its time says nothing."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int


@functools.cache
def offline_prefix() -> tuple[str, ...]:
    """The words that run a command without a network; none where the system forbids that."""
    for prefix in (("unshare", "-n"), ("unshare", "-rn")):
        with contextlib.suppress(OSError):
            if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
                return prefix
    return ()


def measure(argv: Sequence[str], cwd: Path, env: Mapping[str, str], timeout: float) -> Run:
    """Run a scanner to its end. Status 1 is accepted: scanners use it for "has findings"."""
    command = [*offline_prefix(), *argv]
    samples, finished = [0], threading.Event()

    def watch(root: psutil.Process, deadline: float) -> None:
        while not finished.wait(SAMPLE_SECONDS):
            samples.append(_resident_bytes(root))
            if time.perf_counter() > deadline:
                _kill_group(root.pid)

    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env={**os.environ, **env},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        watcher = threading.Thread(
            target=watch, args=(psutil.Process(process.pid), started + timeout)
        )
        watcher.start()
        try:
            status = process.wait()  # with a timeout this would poll, and round the time up
            seconds = time.perf_counter() - started
        except BaseException:
            _kill_group(process.pid)
            raise
        finally:
            finished.set()
            watcher.join()
        if status not in (0, 1):
            log.seek(0)
            reason = "timed out" if seconds > timeout else f"exited with status {status}"
            raise ScanError(f"{argv[0]} {reason}\n{log.read()[-2000:].decode(errors='replace')}")
    return Run(seconds, max(samples))


def _resident_bytes(root: psutil.Process) -> int:
    """Pages that forked workers share count once per process, so this is an upper bound."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)
