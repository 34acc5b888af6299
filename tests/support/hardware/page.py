"""A real page in Chromium, joined to the headless app's WebView as the native view would join it."""

import asyncio
import contextlib
import itertools
import json
import os
import signal
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path

from rnmcp_cli.errors import RnmcpError
from tests.support.hardware.namespace import ISOLATED

STAND_IN = Path(__file__).with_name("web_view.cjs")
# The size that tests/apps/lab/screens/Native.jsx gives the WebView.
_SIZE = {"width": 300, "height": 400}
# In its namespace the user is root, whom Chromium's own sandbox refuses.
_FLAGS = "--headless --no-sandbox --disable-gpu --no-first-run --remote-debugging-pipe"
_BRIDGES = {
    "android": "window.ReactNativeWebView ??= {postMessage: toApp}; 0",
    "ios": "window.webkit ??= {messageHandlers: {ReactNativeWebView: {postMessage: toApp}}}; 0",
}


class Page:
    def __init__(self, browser):
        self._browser, self._session, self._waiting = browser, None, {}
        self._numbers = itertools.count(1)
        # Both directions keep their order.
        self._to_page, self._to_app = asyncio.Queue(), asyncio.Queue()
        self.driver = self._html = None

    def hear(self, event):
        if event.text.startswith("web view "):
            self._to_page.put_nowait(json.loads(event.text.removeprefix("web view ")))

    async def load(self, html, has_bridge=True):
        self._html = html
        frame = await self._ask("Page.navigate", url="about:blank")
        await self._ask("Runtime.addBinding", name="toApp")
        await self._ask("Page.setDocumentContent", frameId=frame["frameId"], html=html)
        if has_bridge:
            await self.run(_BRIDGES[self.driver.platform])

    async def run(self, source):
        answer = await self._ask("Runtime.evaluate", expression=source, allowUnsafeEvalBlockedByCSP=False)
        return answer["result"].get("value")

    async def _ask(self, method, **params):
        number = next(self._numbers)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        session = {"sessionId": self._session} if self._session else {}
        self._browser.stdin.write(
            json.dumps({"id": number, "method": method, "params": params, **session}).encode() + b"\0"
        )
        return (await self._waiting[number])["result"]

    async def _read(self):
        while True:
            message = json.loads((await self._browser.stdout.readuntil(b"\0"))[:-1])
            if "id" in message:
                self._waiting.pop(message["id"]).set_result(message)
            elif message["method"] == "Runtime.bindingCalled":
                self._to_app.put_nowait(message["params"]["payload"])

    async def _obey(self):
        while True:
            command, source, is_messaging = await self._to_page.get()
            if command == "reload":
                await self.load(self._html, is_messaging)
                continue
            # Android adds its bridge only to a new page.
            if is_messaging and self.driver.platform == "ios":
                await self.run(_BRIDGES["ios"])
            await self.run(source)

    async def _deliver(self):
        while True:
            data = await self._to_app.get()
            # A last answer may come after its app has ended.
            with contextlib.suppress(RnmcpError):
                app = await self.driver.session.app()
                await app.call("native", method="webViewMessage", params={"data": data})


@contextlib.asynccontextmanager
async def chromium_page(chromium, profile):
    command = [
        *ISOLATED,
        "sh",
        "-c",
        f'exec "$0" {_FLAGS} "$1" 3<&0 4>&1 >/dev/null',
        chromium,
        f"--user-data-dir={profile}",
    ]
    browser = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=2**24, start_new_session=True
    )
    page = Page(browser)
    tasks = [asyncio.create_task(work()) for work in (page._read, page._obey, page._deliver)]
    try:
        target = await page._ask("Target.createTarget", url="about:blank")
        page._session = (await page._ask("Target.attachToTarget", **target, flatten=True))["sessionId"]
        await page._ask("Runtime.enable")
        await page._ask("Emulation.setDeviceMetricsOverride", **_SIZE, deviceScaleFactor=3, mobile=True)
        yield page
    finally:
        for task in tasks:
            task.cancel()
        os.killpg(browser.pid, signal.SIGKILL)
        await browser.wait()
