"""Headless Chromium for local files, driven over its DevTools pipe."""

import json
import os
import select
import shutil
import subprocess
from contextlib import contextmanager

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120  # seconds; only a hung browser gets there


def find():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launch(profile):
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [find(), *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"]
    # Chromium talks on descriptors 3 and 4.
    wrapper = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(wrapper + command, **pipes) as process:
        try:
            yield Tab(process)
        finally:
            process.terminate()


class Tab:
    def __init__(self, process):
        self.process, self.buffer, self.calls, self.session = process, b"", 0, {}
        self.events, self.has_scripts = [], True
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != self.calls:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def open(self, path, width=1200, scheme="light", media="screen", suffix="", scripts=True):
        self.has_scripts = scripts
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", media=media, features=features)
        self._load("Page.navigate", url="about:blank")  # or a second visit would be a reload
        self._load("Page.navigate", url=path.as_uri() + suffix)

    def reload(self):
        self._load("Page.reload")

    def back(self):
        history = self.call("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] - 1]
        self.run("window.moved = new Promise((go) => addEventListener('popstate', go)); 0")
        self.call("Page.navigateToHistoryEntry", entryId=entry["id"])
        self.run("moved.then(() => 0)")
        self.settle()

    def click(self, selector, text=""):
        """Press the mouse on the first visible match. Returns how far the page was scrolled."""
        x, y, scrolled = self.run(f"""(() => {{
            const found = [...document.querySelectorAll({json.dumps(selector)})]
                .find((e) => e.checkVisibility() && e.textContent.includes({json.dumps(text)}));
            found.scrollIntoView({{block: "center"}});
            const box = found.getClientRects()[0];
            return [box.x + box.width / 2, box.y + box.height / 2, scrollY];
        }})()""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()
        return scrolled

    def press(self, name):
        code = {"Enter": 13, "Tab": 9}[name]
        key = {"key": name, "windowsVirtualKeyCode": code}
        self.call("Input.dispatchKeyEvent", type="keyDown", text=chr(code), **key)
        self.call("Input.dispatchKeyEvent", type="keyUp", **key)
        self.settle()

    def settle(self):
        """Wait out the page's own short timers."""
        if self.has_scripts:
            self.run("new Promise((go) => requestAnimationFrame(() => setTimeout(go, 200)))")

    def _load(self, method, **params):
        self.events.clear()
        self.call(method, **params)
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def run(self, script):
        outcome = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in outcome, outcome
        return outcome["result"].get("value")

    def each(self, selector, expression):
        return self.run(f"[...document.querySelectorAll({selector!r})].map((e) => {expression})")

    def shown(self, selector):
        """The text of each match that can be seen, with its spaces tidied."""
        texts = self.each(selector, "e.checkVisibility() && e.textContent")
        return [" ".join(text.split()) for text in texts if text is not False]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def _receive(self):
        while b"\0" not in self.buffer:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "Chromium quit"
            self.buffer += chunk
        message, self.buffer = self.buffer.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]
