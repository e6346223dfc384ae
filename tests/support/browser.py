"""Drives a headless Chromium on a local file, with real input events, through DevTools' pipe."""

import json
import os
import select
import shutil
import signal
import subprocess
from contextlib import contextmanager

PATIENCE = 90  # Seconds.
_FLAGS = (
    "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe", "--window-size=1440,900",
    "--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
)  # fmt: skip


def program():
    return None if os.name == "nt" else next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)


class Page:
    def __init__(self, process, path):
        self._process, self._unread, self._count, self._session = process, b"", 0, {}
        self.errors = []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Runtime.enable")
        self.send("Page.navigate", url=path.as_uri())
        self.ask("new Promise(done => document.readyState == 'complete' ? done() : onload = () => done())")

    def send(self, method, **params):
        self._count += 1
        message = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._count:
            if reply.get("method") == "Runtime.exceptionThrown":
                self.errors.append(reply)
        assert "error" not in reply, reply
        return reply["result"]

    def ask(self, code):
        reply = self.send("Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def middle(self, selector):
        box = self.ask(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def visible(self, selector):
        return self.ask(
            f"[...document.querySelectorAll({selector!r})].filter(each => each.getClientRects().length).length"
        )

    def mouse(self, kind, x, y, **more):
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)
        self.ask("new Promise(done => requestAnimationFrame(() => done()))")

    def click(self, selector):
        at = self.middle(selector)
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, *at, button="left", clickCount=1)

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "the browser did not answer"
            more = self._process.stdout.read(1 << 16)
            assert more, "the browser ended"
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)


@contextmanager
def opened(path):
    # The browser reads descriptor 3 and writes to 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program(), *_FLAGS]
    command.append(f"--user-data-dir={path.parent / 'browser'}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **pipes, start_new_session=True) as process:
        try:
            yield Page(process, path)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
