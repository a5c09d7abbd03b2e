"""Drives headless Chromium through its DevTools protocol, over a pipe."""

import base64
import json
import os
import re
import select
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

PATIENCE = 60  # seconds
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--remote-debugging-pipe"]
MODIFIERS = {"": 0, "Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
         "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46}
Point = Sequence[float]


class Browser:
    """One tab. `faults` collects its errors, and `requests` whatever it loads."""

    def __init__(self, program: str, profile: Path) -> None:
        # Chromium reads descriptor 3 and writes 4, and as root starts only without its sandbox.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *FLAGS,
             f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.faults: list[str] = []
        self.requests: list[str] = []
        self.unread = b""
        self.calls = 0
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1280, 800)

    def close(self) -> None:
        try:
            self.process.communicate(timeout=PATIENCE)  # it quits when the pipe closes
        finally:
            self.process.kill()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            if not select.select([self.process.stdout], [], [], PATIENCE)[0]:
                raise TimeoutError("Chromium does not answer")
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            if not more:
                raise EOFError("Chromium has quit")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def note(self, event: str, facts: Any) -> None:
        if event == "Runtime.exceptionThrown":
            self.faults.append(json.dumps(facts["exceptionDetails"]))
        elif event == "Log.entryAdded" and facts["entry"]["level"] == "error":
            self.faults.append(facts["entry"]["text"])
        elif event == "Network.requestWillBeSent":
            self.requests.append(facts["request"]["url"])

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.calls:
            self.note(message.get("method", ""), message.get("params"))
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def run(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['exceptionDetails']}")
        return answer["result"].get("value")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.run(f"Boolean({condition})"):
            if self.faults or time.monotonic() > deadline:
                raise TimeoutError(f"never came true: {condition} {self.faults}")
            time.sleep(0.02)

    def settle(self) -> None:
        """Waits until the map is drawn and at rest."""
        self.run("new Promise(requestAnimationFrame)")
        self.wait_for("document.querySelector('#map').ariaBusy === 'false'")

    def resize(self, width: int, height: int, density: float = 1) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=density, mobile=False)

    def allow_motion(self, allowed: bool) -> None:
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-reduced-motion", "value": "no-preference" if allowed else "reduce"}])

    def back(self) -> None:
        self.travel("back")

    def forward(self) -> None:
        self.travel("forward")

    def travel(self, way: str) -> None:
        self.run(f"new Promise((resolve) => {{ onpopstate = () => resolve(); history.{way}(); }})")
        self.settle()

    def reload(self) -> None:
        self.open(self.run("location.href"))

    def open(self, page: Path | str, fragment: str = "") -> None:
        address = page if isinstance(page, str) else page.resolve().as_uri()
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=address + fragment)
        self.wait_for("document.querySelector('#status')?.hidden")
        self.settle()

    def text(self, selector: str) -> str:
        """What the user can read there."""
        return str(self.run(f"((element) => element.checkVisibility() ? element.innerText : '')"
                            f"(document.querySelector({json.dumps(selector)}))"))

    def mouse(self, action: str, x: float, y: float, **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **more)

    def point_at(self, x: float, y: float) -> None:
        self.mouse("Moved", x, y)
        self.settle()

    def drag(self, points: Sequence[Point], holding: str = "") -> None:
        held = {"button": "left", "modifiers": MODIFIERS[holding]}
        self.mouse("Moved", points[0][0], points[0][1])
        self.mouse("Pressed", points[0][0], points[0][1], clickCount=1, **held)
        for x, y in points[1:]:
            self.mouse("Moved", x, y, **held)
        if len(points) > 1:
            time.sleep(0.2)  # or the map would glide on
        self.mouse("Released", points[-1][0], points[-1][1], clickCount=1, **held)
        self.settle()

    def click_at(self, x: float, y: float, holding: str = "") -> None:
        self.drag([(x, y)], holding)

    def click(self, selector: str, holding: str = "") -> None:
        x, y = self.run(f"""{{
            const element = document.querySelector({json.dumps(selector)});
            element.scrollIntoView({{block: 'nearest'}});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2]; }}""")
        self.click_at(x, y, holding)

    def press(self, *chords: str) -> None:
        """Each is a key, such as "j" or "Enter", or a chord, such as "Control+Shift+Z"."""
        for chord in chords:
            *held, key = re.split(r"(?<=\w)\+", chord)
            text = "\r" if key == "Enter" else key
            types = len(text) == 1 and set(held) <= {"Shift"}
            code = CODES.get(key) or (ord(key.upper()) if key.isalnum() and len(key) == 1 else 0)
            for action in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=action, key=key,
                          text=text if types else "", windowsVirtualKeyCode=code,
                          modifiers=sum(MODIFIERS[each] for each in held))
            self.settle()

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
