"""Headless browsers behind one interface: Chromium through its DevTools pipe, and Firefox through
WebDriver BiDi. Both number their requests, and send events between the answers.
"""

import base64
import itertools
import json
import os
import re
import select
import shutil
import subprocess
from abc import ABC, abstractmethod
from contextlib import ExitStack

from websockets.sync.client import connect

LAPTOP = {"width": 1280, "height": 800, "scale": 1}
PHONE = {"width": 390, "height": 844, "scale": 2}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390, "scale": 2}

_PATIENCE = 60


class Browser(ABC):
    names: tuple[str, ...]
    """What its program may be called."""

    def __init__(self):
        self._numbers, self._session, self._events = itertools.count(), {}, []

    @classmethod
    def program(cls):
        found = filter(None, map(shutil.which, cls.names))
        return next(found, None) if os.name == "posix" else None

    def open(self, path, size=LAPTOP, fragment=""):
        self._go("about:blank")  # Or a change of fragment alone would load nothing.
        self.resize(**size)
        self._events.clear()
        self._go(path.as_uri() + fragment)
        self.wait_until("window.player")

    def value(self, expression):
        """What an expression comes to, as JSON has it. A promise is awaited."""
        text = self._evaluate(f"Promise.resolve({expression}).then(JSON.stringify)")
        return json.loads(text or "null")

    def wait_until(self, condition):
        self.value(
            f"new Promise(function f(done) {{ {condition} ? done() : setTimeout(f, 5, done) }})"
        )

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")

    def texts(self, selector):
        return self.value(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)"
        )

    def box(self, selector):
        return self.value(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()"
        )

    def middle(self, selector):
        self.value(
            f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})"
        )
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector):
        self.drag(self.middle(selector))

    def drag(self, start, *rest):
        """Presses the mouse at one point, and lets go at the last."""
        self._mouse(
            [
                ("move", start),
                ("down", start),
                *(("move", p) for p in rest),
                ("up", (start, *rest)[-1]),
            ]
        )

    def hover(self, point):
        self._mouse([("move", point)])

    def _call(self, method, **params):
        number = next(self._numbers)
        self._send(json.dumps({"id": number, "method": method, "params": params, **self._session}))
        while (message := json.loads(self._receive())).get("id") != number:
            self._events.append(message)
        assert "error" not in message, message
        return message["result"]

    def _seen(self, method):
        return [event["params"] for event in self._events if event.get("method") == method]

    @abstractmethod
    def resize(self, width, height, scale): ...
    @abstractmethod
    def press(self, *keys):
        """Keys are named as `KeyboardEvent.key` names them."""

    @abstractmethod
    def screenshot(self):
        """As a PNG."""

    @abstractmethod
    def errors(self):
        """Since the page was opened."""

    @abstractmethod
    def requests(self):
        """The addresses that were asked for since then, but for the page's own."""

    @abstractmethod
    def close(self): ...


class Chromium(Browser):
    names = ("chromium",)
    _FLAGS = (
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        "--remote-debugging-pipe",
    )
    _MOUSE = (("move", "mouseMoved"), ("down", "mousePressed"), ("up", "mouseReleased"))

    def __init__(self, profile):
        super().__init__()
        flags = [
            *self._FLAGS,
            f"--user-data-dir={profile}",
            *["--no-sandbox"] * (os.geteuid() == 0),
        ]
        # It reads from descriptor 3, and writes to 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", self.program(), *flags]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0)
        self._unread = b""
        tab = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")

    def resize(self, width, height, scale):
        size = {"width": width, "height": height, "deviceScaleFactor": scale}
        self._call("Emulation.setDeviceMetricsOverride", **size, mobile=min(width, height) < 600)

    def press(self, *keys):
        for key in keys:
            text = {"Enter": "\r"}.get(key, key * (len(key) == 1))
            self._call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text)
            self._call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def screenshot(self):
        return base64.b64decode(self._call("Page.captureScreenshot")["data"])

    def errors(self):
        logged = [
            each for each in self._seen("Log.entryAdded") if each["entry"]["level"] == "error"
        ]
        return self._seen("Runtime.exceptionThrown") + logged

    def requests(self):
        sent = self._seen("Network.requestWillBeSent")
        return [each["request"]["url"] for each in sent if each["type"] != "Document"]

    def close(self):
        """It leaves when its pipe is closed."""
        self._process.communicate(timeout=_PATIENCE)

    def _go(self, address):
        loaded = len(self._seen("Page.loadEventFired"))
        self._call("Page.navigate", url=address)
        while len(self._seen("Page.loadEventFired")) == loaded:
            self._events.append(json.loads(self._receive()))

    def _evaluate(self, expression):
        options = {"returnByValue": True, "awaitPromise": True}
        answer = self._call("Runtime.evaluate", expression=expression, **options)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def _mouse(self, moves):
        held = False
        for kind, (x, y) in moves:
            button = "left" if held or kind == "down" else "none"
            held = kind == "down" or (held and kind != "up")
            state = {"button": button, "buttons": int(held), "clickCount": int(kind != "move")}
            self._call("Input.dispatchMouseEvent", type=dict(self._MOUSE)[kind], x=x, y=y, **state)

    def _send(self, text):
        self._process.stdin.write(text.encode() + b"\0")

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE)[0], self._events
            self._unread += (chunk := self._process.stdout.read(1 << 20))
            assert chunk, "Chromium has gone"
        message, _, self._unread = self._unread.partition(b"\0")
        return message


class Firefox(Browser):
    names = ("firefox-esr", "firefox")
    _KEYS = ("PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown")
    """In the order of their codes in WebDriver."""

    def __init__(self, profile):
        super().__init__()
        (profile / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
        flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        self._process = subprocess.Popen(
            [self.program(), *flags],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"HOME": str(profile)},
        )
        said = (re.search(r"listening on (ws://\S+)", line) for line in self._process.stderr)
        address = next(filter(None, said))[1]
        self._stack = ExitStack()
        self._socket = self._stack.enter_context(
            connect(f"{address}/session", max_size=None, proxy=None)
        )
        self._call("session.new", capabilities={})
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}
        events = ["log.entryAdded", "network.beforeRequestSent"]
        self._call("session.subscribe", events=events, contexts=[self._tab["context"]])

    def resize(self, width, height, scale):
        size = {"viewport": {"width": width, "height": height}, "devicePixelRatio": scale}
        self._call("browsingContext.setViewport", **self._tab, **size)

    def press(self, *keys):
        codes = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c"}
        codes |= {key: chr(code) for code, key in enumerate(self._KEYS, 0xE00E)}
        strokes = itertools.product(keys, ("keyDown", "keyUp"))
        self._perform("key", [{"type": way, "value": codes.get(key, key)} for key, way in strokes])

    def screenshot(self):
        return base64.b64decode(
            self._call("browsingContext.captureScreenshot", **self._tab)["data"]
        )

    def errors(self):
        return [each for each in self._seen("log.entryAdded") if each["level"] == "error"]

    def requests(self):
        sent = self._seen("network.beforeRequestSent")
        addresses = (each["request"]["url"] for each in sent if not each["navigation"])
        # Firefox has a font of its own for the triangle of a `summary`.
        return [address for address in addresses if not address.startswith("data:font/")]

    def close(self):
        self._call("browser.close")
        self._stack.close()
        self._process.communicate(timeout=_PATIENCE)

    def _go(self, address):
        self._call("browsingContext.navigate", **self._tab, url=address, wait="complete")

    def _evaluate(self, expression):
        answer = self._call(
            "script.evaluate", expression=expression, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"].get("value")

    def _mouse(self, moves):
        actions = [
            {"type": f"pointer{kind.title()}", "x": round(x), "y": round(y), "button": 0}
            for kind, (x, y) in moves
        ]
        self._perform("pointer", actions)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", **self._tab, actions=[source])

    def _send(self, text):
        self._socket.send(text)

    def _receive(self):
        return self._socket.recv(_PATIENCE)
