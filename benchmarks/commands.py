"""Time one sekterm command, for the benchmarks that need no peer beside it."""

import os
import subprocess
import sys
import time
from pathlib import Path

SEKTERM = str(Path(sys.executable).with_name("sekterm"))


def timed(label: str, *arguments: object) -> None:
    before, started = os.times(), time.perf_counter()
    subprocess.run([SEKTERM, *map(str, arguments)], check=True, capture_output=True)
    wall, after = time.perf_counter() - started, os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    print(f"{wall:7.2f} s  {cpu:7.2f} s CPU  {label}", flush=True)
