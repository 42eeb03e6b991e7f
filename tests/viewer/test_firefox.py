"""The shared copy, opened from disk in Firefox, which is driven over WebDriver BiDi."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest

from tests.viewer.helpers import find

# Firefox asks nothing of any other machine: it resolves no name, and has no reason to.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.newtabpage.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    # Fewer processes start sooner.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self.errors = socket, []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(60)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        return reply.get("result", {})  # a page that is being left gives none

    def go(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def run(self, expression):
        where = {"target": {"context": self._context}, "awaitPromise": False}
        reply = self._send("script.evaluate", expression=expression, **where)
        return reply.get("result", {}).get("value")

    def until(self, selector, condition="true"):
        """Waits for an element, `it`, that meets the condition."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        deadline = time.monotonic() + 60
        while not self.run(f"document.readyState == 'complete' && {found}.some(it => {condition})"):
            assert time.monotonic() < deadline, (selector, condition, self.errors)
            time.sleep(0.1)

    def click(self, selector):
        self.until(selector)
        self.run(f"document.querySelector({json.dumps(selector)}).click()")


@pytest.fixture
def firefox(tmp_path):
    client = pytest.importorskip("websockets.sync.client")
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs firefox-esr on the PATH")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", tmp_path]
    command += ["--remote-debugging-port", "0", "about:blank"]
    # A release of Firefox takes another settings server only with this variable.
    environment = os.environ | {"HOME": str(tmp_path), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            announced = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
            address = next(filter(None, announced))[0]
            with client.connect(f"{address}/session", proxy=None, open_timeout=60) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_the_shared_copy_works_from_disk(filed, filed_copy, firefox):
    first, second = (each.id for each in filed.filter(form="1040"))
    firefox.go(f"{filed_copy}index.html#form=1040")
    firefox.until("output", "it.value == '1–2 of 2'")
    firefox.until("#items img", "it.naturalWidth > 0")
    firefox.click("#items a")
    firefox.until(".heading code", f"it.textContent == '{first}'")
    firefox.click("#next")
    firefox.until(".heading code", f"it.textContent == '{second}'")
    firefox.click("tr[data-field=wages] a")
    firefox.until(".stacked img", "it.naturalWidth > 0")
    in_front = (
        "(r => document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2) == it)"
        "(it.getBoundingClientRect())"
    )
    firefox.until("polygon.expected.lit", in_front)
    firefox.click("#zoom-in")
    firefox.until(".pages", "it.scrollWidth > 1.4 * it.clientWidth")
    firefox.click("a[href*='households/']")
    firefox.until(".tie.broken")
    firefox.go(f"{filed_copy}changes/{find(filed, tag='corrected-twice').id}.html")
    firefox.click("#show-upright")
    firefox.until(".upright", "it.offsetHeight > 100")
    firefox.click("nav a[href$='coverage.html']")
    firefox.until("#matrix a")
    assert firefox.errors == []
