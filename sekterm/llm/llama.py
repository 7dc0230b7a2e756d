"""Start llama.cpp's server on a GGUF file for as long as it is needed."""

import atexit
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import IO

from sekterm.core.errors import InputError, StepError
from sekterm.core.text import one_line

_START_SECONDS = 600
_STOP_SECONDS = 10


def checked_gguf(typed: str) -> Path:
    path = Path(typed).expanduser().resolve()
    if not path.is_file():
        raise InputError(f"There is no file {path}. Give the path of a GGUF model.")
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise InputError(f"{path} is not a GGUF file. Its download may be incomplete.")
    return path


def checked_program(typed: str) -> str:
    found = shutil.which(os.path.expanduser(typed))
    if not found:
        raise InputError(f"Cannot find {typed}. Install llama.cpp, or give --llama-server PATH.")
    return os.path.abspath(found)


@contextmanager
def serve(program: str, gguf: Path, window: int, cancel: Event | None) -> Iterator[tuple[str, str]]:
    """Yield its URL, and the key that keeps the machine's other users out of it."""
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
    key = secrets.token_hex(16)
    # Where it exists, setpriv ends the server even if this process is killed.
    setpriv = shutil.which("setpriv")
    command = [
        *([setpriv, "--pdeathsig", "KILL"] if setpriv else []),
        *(checked_program(program), "--model", str(gguf), "--ctx-size", str(window)),
        *("--host", "127.0.0.1", "--port", str(port), "--parallel", "1", "--offline"),
    ]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command,
            cwd=gguf.parent,
            env={**os.environ, "LLAMA_API_KEY": key},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        # The workstation does not wait for its threads, so `finally` may never run.
        atexit.register(process.kill)
        try:
            _wait_until_ready(process, f"http://127.0.0.1:{port}/health", log, cancel)
            yield f"http://127.0.0.1:{port}/v1", key
        finally:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _wait_until_ready(
    process: subprocess.Popen[bytes], url: str, log: IO[bytes], cancel: Event | None
) -> None:
    import httpx2

    deadline = time.monotonic() + _START_SECONDS
    with httpx2.Client(trust_env=False, timeout=2) as http:
        while process.poll() is None:
            if time.monotonic() > deadline or (cancel and cancel.is_set()):
                raise StepError("llama-server was stopped before it had loaded the model.")
            try:
                if http.get(url).is_success:
                    return
            except httpx2.HTTPError:
                pass
            time.sleep(0.1)
    log.seek(0)
    raise StepError(
        f"llama-server ended at its start: {one_line(log.read().decode(errors='replace')[-300:])}"
    )
