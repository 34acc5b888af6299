"""The MCP App in real Chromium, behind the MCP Apps host bridge, on a real server and app."""

import json
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from mcp.client.extension import advertise
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID

from rnmcp_cli.devices.headless.packages import installed_packages
from tests.support.clients import serve
from tests.support.lab import APPS

APPS_SUPPORT = [advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})]


@dataclass
class Host:
    server: object
    browser: subprocess.Popen

    def open(self, tool, **arguments):
        portal, client = self.server.portal, self.server.client
        [listed] = (each for each in portal.call(client.list_tools).tools if each.name == tool)
        [page] = portal.call(client.read_resource, listed.meta["ui"]["resourceUri"]).contents
        assert page.mime_type == APP_MIME_TYPE
        return self.order(html=page.text, result=self._call(tool, arguments))

    def order(self, **order):
        """The panel's text afterwards."""
        while True:
            print(json.dumps(order), file=self.browser.stdin, flush=True)
            heard = json.loads(self.browser.stdout.readline())
            if "call" not in heard:
                # Its own script and its own picture.
                assert (heard["errors"], heard["markup"]) == ([], 2)
                return heard["text"]
            order = self._call(heard["call"]["name"], heard["call"]["arguments"])

    def _call(self, tool, arguments):
        result = self.server.start_call(tool, **arguments).result(120)
        assert result.structured_content is None
        return result.model_dump(mode="json", by_alias=True, exclude_none=True)


@pytest.fixture(scope="module")
def app(lab):
    with lab.launch(private=False) as driver:
        driver.ok("expect #email --timeout-ms 60000")
        yield driver


@pytest.fixture(scope="module")
def host(app):
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium")
    packages = installed_packages(APPS / "panel-host", "the panel's host")
    command = ["node", APPS / "panel-host/drive.cjs", packages, chromium]
    with (
        serve(app.project, extensions=APPS_SUPPORT) as server,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as browser,
    ):
        yield Host(server, browser)


def test_a_click_in_a_screenshot_shows_props_state_and_source(app, host, tmp_path):
    app.ok("type_text #email 데모@example.com")
    app.ok("type_text #password password123")
    assert "Click an element" in host.open("take_screenshot")
    text = host.order(click="#spots [title^=TextInput]", picture=str(tmp_path / "screenshot.png"))
    assert "src/screens/LoginScreen.tsx:" in text and 'testID: "email"' in text
    assert 'email: "데모@example.com"' in text and "password123" not in text
    assert "defined" in host.order(click="#path :text('LoginScreen')")


def test_a_preview_answers_after_its_host_has_gone_and_app_text_stays_text(app, host, tmp_path):
    app.show("Previews.Chips")
    assert "<!doctype" not in host.open("render_component", name="Chip", format="html")
    text = host.order(click="#spots [title^=Text]", picture=str(tmp_path / "preview.png"))
    assert "<script>document.title=" in text and "isOpen: true" in text and "screens/Previews.js:" in text


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_only_a_client_with_apps_gets_the_panels_data(app, mode):
    for extensions in (None, APPS_SUPPORT):
        with serve(app.project, mode=mode, extensions=extensions) as server:
            result = server.start_call("take_screenshot").result(60)
        assert [block.type for block in result.content] == ["text", "image"], result.content[0].text
        assert ("rnmcp/panel" in (result.meta or {})) == bool(extensions)
