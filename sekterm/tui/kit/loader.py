"""Loading something again whenever it may have changed, without holding up a key."""

import time
from collections.abc import Callable

from sekterm.tui.kit.shell import Shell


class Loader[T]:
    """One load at a time, once there has been no request for `pause` seconds.

    Requests made during a load cause one more.
    """

    def __init__(
        self,
        shell: Shell,
        load: Callable[[], T],
        loaded: Callable[[T], object] | None = None,
        pause: float = 0,
    ) -> None:
        self._shell, self._load, self._loaded, self._pause = shell, load, loaded, pause
        self._asked = self._served = 0
        self.busy = False

    def request(self) -> None:
        self._asked += 1
        if not self.busy:
            self.busy = True
            self._shell.aside(self._run, self._loaded, ended=self._ended)

    def _run(self) -> T:
        while self._served != self._asked:
            self._served = self._asked
            time.sleep(self._pause)
        return self._load()

    def _ended(self) -> None:
        self.busy = False
        if self._served != self._asked:
            self.request()
