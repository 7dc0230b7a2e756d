"""The agent's shell: each command in a throwaway sandbox, on a masked copy of the tree.

A copy, because a command could encode a secret past any masking of its output, and because the
real tree may hold sockets, `.git` and files outside the scope.
"""

import asyncio
import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from sekterm.core.errors import InputError
from sekterm.core.text import one_line
from sekterm.evidence.source import Source

BUBBLEWRAP = "bubblewrap"
SECONDS = 20
_MOST_OUTPUT = 8000
_MEMORY = 512 * 2**20
_SCRATCH = 32 * 2**20
_PROCESSES = 32
_NOBODY = 65534
_TREE = "/tree"
_PROXIES = ("http_proxy", "https_proxy", "ftp_proxy", "all_proxy", "no_proxy")
_SYSTEM = (
    *("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/bin", "/lib", "/lib64", "/etc/alternatives"),
)


class Sandbox:
    def __init__(self, back_end: str, image: str, tree: Path) -> None:
        self._back_end = back_end
        self._image = image
        self._tree = tree

    async def run(self, command: str, seconds: float = SECONDS) -> str:
        """The command's output, then how it ended."""
        name = f"sekterm-{secrets.token_hex(6)}"
        options: dict[str, Any] = {}
        if self._back_end == BUBBLEWRAP:
            arguments = bubblewrap_arguments(self._tree, command)
            # Its own environment is visible inside, and root obeys no limit on processes.
            options = {"env": {}}
            options |= (
                {} if os.geteuid() else {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
            )
        else:
            arguments = container_arguments(self._back_end, self._image, name, self._tree, command)
        program = shutil.which(arguments[0])
        if program is None:
            raise InputError(f"{arguments[0]} is not installed.")
        try:
            process = await asyncio.create_subprocess_exec(
                program,
                *arguments[1:],
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                **options,
            )
        except (OSError, ValueError) as error:
            raise InputError(f"the command cannot start: {error}.") from None
        try:
            return await self._collect(process, seconds)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
            if self._back_end != BUBBLEWRAP:
                # Killing the client leaves its container running.
                subprocess.run([program, "rm", "--force", name], capture_output=True, cwd="/")

    async def _collect(self, process: asyncio.subprocess.Process, seconds: float) -> str:
        output = b""
        try:
            async with asyncio.timeout(seconds):
                while process.stdout and (chunk := await process.stdout.read(_MOST_OUTPUT)):
                    output += chunk
                    if len(output) > _MOST_OUTPUT:
                        ending = f"stopped after {_MOST_OUTPUT:,} bytes of output"
                        break
                else:
                    ending = f"exit status {await process.wait()}"
        except TimeoutError:
            ending = f"stopped after {seconds:g} s"
        return f"{output[:_MOST_OUTPUT].decode(errors='replace').rstrip()}\n[{ending}]".lstrip()


@asynccontextmanager
async def open_sandbox(
    back_end: str, image: str, source: Source, paths: Sequence[str]
) -> AsyncIterator[Sandbox]:
    """Raises InputError if it cannot start. No command ever runs outside it."""
    if os.name != "posix":
        raise InputError("it needs Linux or macOS.")
    if back_end != BUBBLEWRAP and (not image or image.startswith("-")):
        raise InputError("the `agent_image` setting must name an image that is already pulled.")
    with tempfile.TemporaryDirectory(prefix="sekterm-shell-") as folder:
        sandbox = Sandbox(back_end, image, Path(folder))
        if not os.geteuid():
            os.chown(folder, _NOBODY, _NOBODY)
        if not (said := await sandbox.run("true")).endswith("[exit status 0]"):
            raise InputError(f"{back_end} did not start: {one_line(said)[:300]}")
        for path in paths:
            copy = Path(folder, path)
            with suppress(OSError):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text("\n".join(source.lines(path)) + "\n", "utf-8")
            await asyncio.sleep(0)
        if not os.geteuid():
            for made in Path(folder).rglob("*"):
                os.chown(made, _NOBODY, _NOBODY, follow_symlinks=False)
        yield sandbox


def bubblewrap_arguments(tree: Path, command: str) -> list[str]:
    return [
        *("bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
        *("--die-with-parent", "--new-session", "--hostname", "sandbox"),
        *("--clearenv", "--setenv", "PATH", "/usr/bin:/bin", "--setenv", "LC_ALL", "C.UTF-8"),
        *(word for folder in _SYSTEM for word in ("--ro-bind-try", folder, folder)),
        *("--proc", "/proc", "--dev", "/dev", "--size", str(_SCRATCH), "--tmpfs", "/tmp"),
        *("--ro-bind", str(tree), _TREE, "--chdir", _TREE),
        *("--remount-ro", "/dev", "--remount-ro", "/"),
        *("prlimit", f"--as={_MEMORY}", f"--nproc={_PROCESSES}", f"--fsize={_SCRATCH}", "--core=0"),
        *("sh", "-c", command),
    ]


def container_arguments(engine: str, image: str, name: str, tree: Path, command: str) -> list[str]:
    user = f"{os.geteuid() or _NOBODY}:{os.getegid() or _NOBODY}"
    return [
        *(engine, "run", "--rm", "--name", name, "--pull", "never", "--network", "none"),
        *("--read-only", "--cap-drop", "ALL", "--security-opt", "no-new-privileges"),
        *("--user", user, *(("--userns", "keep-id") if engine == "podman" else ())),
        *("--pids-limit", str(_PROCESSES), "--memory", str(_MEMORY), "--cpus", "1"),
        *("--tmpfs", f"/tmp:size={_SCRATCH}", "--workdir", _TREE),
        *("--mount", f"type=bind,src={tree},dst={_TREE},readonly"),
        # Both engines pass the user's proxy settings in, and these can hold a password.
        *(f"--env={variable}=" for proxy in _PROXIES for variable in (proxy, proxy.upper())),
        *("--entrypoint", "sh", image, "-c", command),
    ]
