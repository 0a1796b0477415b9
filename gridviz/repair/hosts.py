"""Several hosts of one batch of edits, at work side by side."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import LifoQueue
from typing import Any, TypeVar

from gridviz.languages.editing.editor import Batch, Editor
from gridviz.languages.editing.host import Host
from gridviz.processes.runner import cores
from gridviz.processes.stopping import Cancelled
from gridviz.repair.tuning import QUICK_TEST

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_POLL_SECONDS = 0.02


class Hosts:
    def __init__(self, editor: Editor[Any], batch: Batch, stop: threading.Event) -> None:
        self._hosts = [editor.host(batch) for _ in range(min(cores(), QUICK_TEST.most_hosts))]
        self._idle, self._stop = LifoQueue[Host](), stop
        for host in self._hosts:
            self._idle.put(host)

    def map(self, work: Callable[[Item, Host], Answer], items: Sequence[Item]) -> list[Answer]:
        """The answers in the order of the items, whichever host gave them. Raises `Cancelled`."""

        def with_a_host(item: Item) -> Answer:
            host = self._idle.get()
            try:
                return work(item, host)
            finally:
                self._idle.put(host)

        with ThreadPoolExecutor(len(self._hosts)) as pool:
            futures = [pool.submit(with_a_host, item) for item in items]
            try:
                while not self._stop.is_set():
                    if not wait(futures, _POLL_SECONDS).not_done:
                        return [future.result() for future in futures]
                    for host in self._hosts:
                        host.watch()
                raise Cancelled
            finally:
                # A host that is killed starts again for its next run, so once may not be enough.
                while unfinished := [f for f in futures if not (f.cancel() or f.done())]:
                    for host in self._hosts:
                        host.kill()
                    wait(unfinished, _POLL_SECONDS)

    def close(self) -> None:
        """Ends their processes. They start again if they are given more work."""
        for host in self._hosts:
            host.close()
