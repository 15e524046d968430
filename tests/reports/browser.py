"""Real Chromium, driven over its debugging pipe: no driver, port or network."""

import json
import os
import select
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

CHROMIUM = next(filter(shutil.which, ["google-chrome", "chromium", "chromium-browser"]), "chromium")
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1280,900",
    *["--no-sandbox"] * (os.geteuid() == 0),
]


@contextmanager
def chromium(profile):
    # Chromium reads commands from descriptor 3 and answers on 4.
    shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
    command = [*shell, CHROMIUM, *FLAGS, f"--user-data-dir={profile}"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        try:
            yield Tab(process)
        finally:
            process.terminate()


class Tab:
    def __init__(self, process):
        self.events = []
        self._process, self._buffer, self._ids, self._session = process, b"", count(1), {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.send(f"{domain}.enable")

    def send(self, method, **params):
        message = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self._receive()).get("id") != message["id"]:
            pass
        return answer["result"]

    def open(self, path):
        self.events.clear()
        self.send("Page.navigate", url=path.as_uri())
        self.await_load()

    def await_load(self):
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{found}.map(element => element.textContent.trim())")

    def click(self, selector):
        self.events.clear()
        point = self.value(
            f"{{ const element = document.querySelector({json.dumps(selector)});"
            "element.scrollIntoView({block: 'center'});"
            "const box = element.getBoundingClientRect();"
            "({x: box.x + box.width / 2, y: box.y + box.height / 2}) }"
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def type(self, selector, text):
        self.click(selector)
        self.value("document.activeElement.select()")
        self.send("Input.insertText", text=text)

    def _receive(self):
        while b"\0" not in self._buffer:
            assert select.select([self._process.stdout], [], [], 120)[0], "Chromium hangs"
            data = self._process.stdout.read(1 << 16)
            assert data, "Chromium has ended"
            self._buffer += data
        message, self._buffer = self._buffer.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]
