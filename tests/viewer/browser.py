"""A browser's tab, with a user's mouse, fingers and keyboard."""

import base64
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from driver import Driver, wait_until

Point = Sequence[float]
Action = dict[str, Any]

# WebDriver's characters for the keys that have none.
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008",
        "Control": "\ue009", "Alt": "\ue00a", "Escape": "\ue00c", "PageUp": "\ue00e",
        "PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012",
        "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015", "Delete": "\ue017",
        "F2": "\ue032", "Meta": "\ue03d", "Space": " "}
IS_DRAWN = "document.querySelector('#map').ariaBusy === 'false'"
DOWN: Action = {"type": "pointerDown", "button": 0}
UP: Action = {"type": "pointerUp", "button": 0}


def move(point: Point) -> Action:
    return {"type": "pointerMove", "x": point[0], "y": point[1], "duration": 0}


def strike(way: str, key: str) -> Action:
    return {"type": f"key{way}", "value": KEYS.get(key, key)}


def value_of(remote: Any) -> Any:
    if remote["type"] == "array":
        return [value_of(each) for each in remote["value"]]
    if remote["type"] == "object":
        return {name: value_of(each) for name, each in remote.get("value", [])}
    if remote["type"] == "number" and isinstance(remote["value"], str):
        return float(remote["value"])
    return remote.get("value")


class Browser:
    """Points are in CSS pixels from the window's corner."""

    def __init__(self, driver: Driver, kind: str = "tab") -> None:
        self.driver = driver
        self.faults, self.requests = driver.faults, driver.requests
        # The tab that Firefox starts with never gets the focus.
        self.context = driver.call("browsingContext.create", type=kind)["context"]
        self.resize(1280, 800)

    def call(self, method: str, **params: Any) -> Any:
        return self.driver.call(method, context=self.context, **params)

    def new_tab(self) -> "Browser":
        """In a window of its own, since a hidden tab is not drawn."""
        return Browser(self.driver, "window")

    def close(self) -> None:
        self.call("browsingContext.close")

    def resize(self, width: int, height: int, density: float = 1) -> None:
        self.call("browsingContext.setViewport", viewport={"width": width, "height": height},
                  devicePixelRatio=density)

    def allow_motion(self, allowed: bool) -> None:
        """Until the next page is opened. The browsers' own setting is for reduced motion."""
        self.run(f"""{{ const ask = (window.askMedia ??= matchMedia);
            matchMedia = (query) => query.includes('reduced-motion')
                ? {{matches: {json.dumps(not allowed)}}} : ask(query); }}""")

    def run(self, script: str) -> Any:
        answer = self.driver.call("script.evaluate", expression=script, awaitPromise=True,
                                  target={"context": self.context})
        if answer["type"] == "exception":
            raise RuntimeError(f"{script}: {answer['exceptionDetails']['text']}")
        return value_of(answer["result"])

    def wait_for(self, condition: str) -> None:
        def is_true() -> Any:
            if self.faults:
                raise RuntimeError(f"while waiting for {condition}: {self.faults}")
            return self.run(f"Boolean({condition})")
        wait_until(is_true, lambda: f"never came true: {condition}\n{self.text('body')}")

    def settle(self) -> None:
        """Waits until the map is drawn and at rest."""
        if not self.run(f"new Promise(requestAnimationFrame).then(() => {IS_DRAWN})"):
            self.wait_for(IS_DRAWN)

    def navigate(self, address: str) -> None:
        """Unlike `open`, this does not wait for a map."""
        self.call("input.releaseActions")  # or Chromium would skip a move to the same point
        self.call("browsingContext.navigate", url=address, wait="complete")

    def open(self, page: Path | str, fragment: str = "") -> None:
        self.navigate("about:blank")
        self.navigate((page if isinstance(page, str) else page.resolve().as_uri()) + fragment)
        self.wait_for_map()

    def reload(self) -> None:
        self.call("browsingContext.reload", wait="complete")
        self.wait_for_map()

    def wait_for_map(self) -> None:
        status = "document.querySelector('#status')"
        self.wait_for(f"{status}?.hidden || /cannot show/.test({status}?.textContent)")
        if failure := self.text("#status"):
            raise RuntimeError(f"{failure} {self.faults}")
        self.settle()

    def back(self) -> None:
        self.travel(-1)

    def forward(self) -> None:
        self.travel(1)

    def travel(self, steps: int) -> None:
        self.run(f"""new Promise((resolve) => {{
            addEventListener('popstate', () => setTimeout(resolve), {{once: true}});
            history.go({steps}); }})""")
        self.settle()

    def text(self, selector: str) -> str:
        """What the user can read there."""
        return self.read(selector, "innerText")

    def characters(self, selector: str) -> str:
        """Like `text`, but exact: Firefox leaves options and marks of direction out of that."""
        return self.read(selector, "textContent")

    def read(self, selector: str, field: str) -> str:
        return str(self.run(f"((element) => element.checkVisibility() ? element.{field} : '')"
                            f"(document.querySelector({json.dumps(selector)}))"))

    def clipboard(self) -> str:
        self.run("""window.pasted = undefined; addEventListener('paste', (event) => {
            event.preventDefault();
            pasted = event.clipboardData.getData('text'); }, {once: true, capture: true})""")
        self.press("Control+v")
        self.wait_for("pasted !== undefined")
        return str(self.run("pasted"))

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("browsingContext.captureScreenshot")["data"]))

    def perform(self, device: str, *actions: Action) -> None:
        self.call("input.performActions", actions=[
            {"type": device, "id": device, "actions": actions}])

    def point_at(self, x: float, y: float) -> None:
        self.perform("pointer", move((x, y)))
        self.settle()

    def hold(self, points: Sequence[Point], holding: str = "") -> None:
        """Presses the button at the first point, with a key held, and moves through the others."""
        if holding:
            self.perform("key", strike("Down", holding))
        self.perform("pointer", move(points[0]), DOWN, *map(move, points[1:]))

    def release(self) -> None:
        """Lets go of all, so that the next click is not the second of a double one."""
        self.call("input.releaseActions")
        self.settle()

    def drag(self, points: Sequence[Point], holding: str = "") -> None:
        self.hold(points, holding)
        self.release()

    def click_at(self, x: float, y: float, holding: str = "") -> None:
        self.drag([(x, y)], holding)

    def click(self, selector: str, holding: str = "") -> None:
        self.drag([self.run(f"""{{
            const element = document.querySelector({json.dumps(selector)});
            element.scrollIntoView({{block: 'nearest'}});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2]; }}""")], holding)

    def wheel_at(self, x: float, y: float, down: int) -> None:
        self.perform("wheel", {"type": "scroll", "x": round(x), "y": round(y), "deltaX": 0,
                               "deltaY": down})

    def touch(self, *fingers: Sequence[Point]) -> None:
        """Each finger moves through its points."""
        self.call("input.performActions", actions=[
            {"type": "pointer", "id": f"finger {i}", "parameters": {"pointerType": "touch"},
             "actions": [move(points[0]), DOWN, *map(move, points[1:]), UP]}
            for i, points in enumerate(fingers)])
        self.release()

    def press(self, *chords: str) -> None:
        """Each is a key, such as "j" or "Enter", or a chord, such as "Control+Shift+Z"."""
        for chord in chords:
            keys = re.split(r"(?<=\w)\+", chord)
            self.perform("key", *(strike("Down", key) for key in keys),
                         *(strike("Up", key) for key in reversed(keys)))
            self.settle()

    def type(self, text: str) -> None:
        self.perform("key", *(strike(way, key) for key in text for way in ("Down", "Up")))
