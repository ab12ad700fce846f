"""Debian's Firefox and WebKit behind one small interface. Playwright drives only its own builds."""

import json
import os
import shutil
import signal
import socket
import subprocess
from base64 import b64decode
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.action_chains import ActionBuilder
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from websockets.sync.client import connect

from tests.live import PATIENCE, free_port, until

WINDOW = {"width": 500, "height": 800}  # Near a phone's, and quick to paint.
# With no names to look up, Firefox reaches none of its maker's services.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Unanswered(Exception):
    """Firefox could not do as it was asked."""


BETWEEN_PAGES = Unanswered, WebDriverException


@contextmanager
def running(command, port, folder, **environment):
    """A program, once it listens. It has the folder for a home, and its children end with it."""
    if not shutil.which(command[0]):
        pytest.skip(f"Install {command[0]} to run this. .ci/run lists the packages.")
    environment |= {"HOME": str(folder), "TMPDIR": str(folder), "PATH": os.environ["PATH"]}
    process = subprocess.Popen(command, env=environment, start_new_session=True)

    def listens():
        assert process.poll() is None, f"{command} has ended."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listens, command[0])
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Firefox:
    """Spoken to in WebDriver BiDi, for which it needs no driver."""

    def __init__(self, connection):
        self.connection = connection
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.context, viewport=WINDOW)

    def ask(self, method, **params):
        self.connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.connection.recv(PATIENCE))
        if answer["type"] != "success":
            raise Unanswered(answer)
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        code = f"JSON.stringify(({expression}) ?? null)"
        answer = self.ask("script.evaluate", expression=code, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.context, actions=[mouse])

    def screenshot(self):
        return b64decode(
            self.ask("browsingContext.captureScreenshot", context=self.context)["data"]
        )


class WebKit:
    def __init__(self, driver):
        self.driver, self.goto, self.screenshot = driver, driver.get, driver.get_screenshot_as_png

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def click_at(self, x, y):
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(x, y).click()
        mouse.perform()


@contextmanager
def firefox(folder):
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    port = free_port()
    command = ["firefox-esr", "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    address = f"ws://127.0.0.1:{port}/session"
    with (
        running(command, port, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"),
        connect(address, proxy=None, max_size=None) as connection,
    ):
        yield Firefox(connection)


@contextmanager
def webkit(folder):
    """The driver is started here, so Selenium never looks for one to download."""
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    # With no graphics card, compositing would take several times the processor.
    with running(command, port, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
        direct = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "direct"}))
        driver = webdriver.Remote(
            RemoteConnection(client_config=direct), options=webdriver.WebKitGTKOptions()
        )
        driver.set_window_size(**WINDOW)
        yield WebKit(driver)
        driver.quit()
