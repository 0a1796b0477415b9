"""Several hosts of one batch of edits, at work side by side."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from gridviz.languages.editing.editor import Batch, Editor
from gridviz.languages.editing.host import EditHost
from gridviz.processes.runner import cores
from gridviz.processes.stopping import Cancelled
from gridviz.repair.tuning import QUICK_TEST

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_POLL_SECONDS = 0.02


class Hosts:
    def __init__(self, editor: Editor[Any], batch: Batch, stop: threading.Event) -> None:
        self._hosts = [editor.host(batch) for _ in range(min(cores(), QUICK_TEST.most_hosts))]
        self._stop = stop

    def map(self, work: Callable[[Item, EditHost], Answer], items: Sequence[Item]) -> list[Answer]:
        """The answers in the order of the items, whichever host gave them. Raises `Cancelled`."""
        waiting, answers = deque(enumerate(items)), dict[int, Answer]()

        def keep_busy(host: EditHost) -> None:
            while waiting:
                try:
                    place, item = waiting.popleft()
                except IndexError:  # Another thread has taken the last.
                    return
                answers[place] = work(item, host)

        with ThreadPoolExecutor(len(self._hosts)) as pool:
            workers = [pool.submit(keep_busy, host) for host in self._hosts]
            try:
                self._await(workers)
            finally:
                waiting.clear()
                self._break_off(workers)
        return [answers[place] for place in range(len(items))]

    def _await(self, workers: list[Future[None]]) -> None:
        while wait(workers, _POLL_SECONDS).not_done and not self._stop.is_set():
            for host in self._hosts:
                host.watch()
        if self._stop.is_set():
            raise Cancelled
        for worker in workers:
            worker.result()

    def _break_off(self, workers: list[Future[None]]) -> None:
        """A host that is killed starts again for its next run, so once may not be enough."""
        while not all(worker.done() for worker in workers):
            for host in self._hosts:
                host.kill()
            wait(workers, _POLL_SECONDS)

    def close(self) -> None:
        """Ends their processes. They start again if they are given more work."""
        for host in self._hosts:
            host.close()
