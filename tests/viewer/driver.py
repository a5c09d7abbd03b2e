"""Starts headless Chromium or Firefox, and talks to it in WebDriver BiDi."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from needs import need_module, need_program

PATIENCE = 60  # seconds
# Neither browser can look up a name or use a proxy, so it reaches no more than 127.0.0.1.
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP * ^NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
    "--disable-quic", "--disable-background-networking", "--disable-component-update",
    "--headless", "--disable-gpu", "--disable-dev-shm-usage", "--force-prefers-reduced-motion",
    "--remote-debugging-pipe",
    # These only save time.
    "--kiosk", "--disable-site-isolation-trials",
    "--disable-features=BackForwardCache,RenderDocument,InitialWebUI,WebUIOmniboxPopup,"
    "WebUIOmniboxAimPopup"]
# Driven from outside, Firefox itself turns off its updates, telemetry and first-run pages.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
    # These only save time.
    "fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False}

Found = TypeVar("Found")


def wait_until(look: Callable[[], Found | None], failure: Callable[[], str]) -> Found:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(failure())
        time.sleep(0.02)
    return found


def chromium(home: Path) -> tuple[list[str], dict[str, Any]]:
    # As root, it starts only without its sandbox.
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={home}", *["--no-sandbox"] * (os.geteuid() == 0)]
    options = {"binary": need_program("chromium", "chromium-browser"), "args": flags}
    return [need_program("chromedriver"), "--port=0"], {"goog:chromeOptions": options}


def firefox(home: Path) -> tuple[list[str], dict[str, Any]]:
    (home / "user.js").write_text("".join(f'user_pref("{name}", {json.dumps(value)});\n'
                                          for name, value in FIREFOX_SETTINGS.items()))
    return [need_program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile",
            str(home), "--remote-debugging-port=0"], {}


class Driver:
    """`faults` collects the errors of all its tabs, and `requests` whatever they load."""

    def __init__(self, name: str, home: Path) -> None:
        words, capabilities = {"chromium": chromium, "firefox": firefox}[name](home)
        websocket = need_module("websocket", "python3-websocket")
        self.faults: list[str] = []
        self.requests: list[str] = []
        self.calls = 0
        self.log = home / "log"
        with open(self.log, "wb") as log:
            self.process = subprocess.Popen(
                words, env=os.environ | {"HOME": str(home), "TMPDIR": str(home)},
                stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            port = wait_until(self.port, self.log.read_text)
            self.socket = websocket.create_connection(
                f"ws://127.0.0.1:{port}/session", PATIENCE, suppress_origin=True,
                http_no_proxy=["127.0.0.1"], skip_utf8_validation=True)
            self.call("session.new", capabilities={"alwaysMatch": capabilities})
            self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
            self.call("script.addPreloadScript", functionDeclaration="""() => addEventListener(
                'securitypolicyviolation', (event) => console.error(
                    `Content Security Policy: ${event.violatedDirective} ${event.blockedURI}`))""")
        except BaseException:
            self.kill()
            raise

    def port(self) -> str | None:
        output = self.log.read_text(errors="replace")
        if self.process.poll() is not None:
            raise EOFError(f"the browser has quit: {output}")
        found = re.search(r"(?:successfully on port |ws://127.0.0.1:)(\d+)\D", output)
        return found[1] if found else None

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        try:
            self.call("session.end")  # which makes ChromeDriver close Chromium
        finally:
            self.kill()
            self.socket.shutdown()

    def note(self, event: str, facts: Any) -> None:
        if event == "log.entryAdded" and facts["level"] == "error":
            self.faults.append(f"{facts['text']} {facts.get('stackTrace', '')}")
        elif event == "network.beforeRequestSent":
            self.requests.append(facts["request"]["url"])

    def call(self, method: str, **params: Any) -> Any:
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv())).get("id") != self.calls:
            self.note(message.get("method", ""), message.get("params"))
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}: {message['message']}")
        return message["result"]
