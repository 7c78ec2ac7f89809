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
        self.events = []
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

    def open(self, path, width=1200, scheme="light", media="screen"):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", media=media, features=features)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def run(self, script):
        outcome = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in outcome, outcome
        return outcome["result"].get("value")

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
