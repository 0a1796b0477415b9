"""Headless Chromium, driven through its DevTools pipe."""

import itertools
import json
import os
import select
import shutil
import subprocess

CHROMIUM = shutil.which("chromium") if os.name == "posix" else None

_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"),
]
_PATIENCE = 60
_READY = """new Promise(function wait(done) {
    window.player ? done() : setTimeout(wait, 5, done);
})"""


class Browser:
    def __init__(self, profile):
        flags = [*_FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # It reads from descriptor 3, and writes to 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *flags]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0)
        self._numbers, self._unread, self._session, self.events = itertools.count(), b"", {}, []
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        """It leaves when its pipe is closed."""
        self._process.communicate(timeout=_PATIENCE)

    def call(self, method, **params):
        number = next(self._numbers)
        request = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != number:
            self.events.append(message)
        return message["result"]

    def open(self, path, width=1280, height=800, scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale}
        self.call("Emulation.setDeviceMetricsOverride", **size, mobile=width < 600)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.events.append(self._receive())
        self.value(_READY)

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def value(self, expression):
        options = {"returnByValue": True, "awaitPromise": True}
        answer = self.call("Runtime.evaluate", expression=expression, **options)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")

    def press(self, *keys, code=""):
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, code=code, text=key[:1])

    def click(self, selector):
        x, y = self.value(f"""{{
            const target = document.querySelector({json.dumps(selector)});
            target.scrollIntoView({{block: "nearest"}});
            const box = target.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2];
        }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE)[0], self.events
            self._unread += (chunk := self._process.stdout.read(1 << 20))
            assert chunk, "Chromium has gone"
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)
