"""Expo's own fetch JavaScript, through the preset, in the lab app."""

import shutil
import subprocess

import pytest

from tests.support.api_server import USER
from tests.support.lab import APPS, copy_lab, eventually, free_port, running_project

PACKAGES = {"expo": "57.0.34", "web-streams-polyfill": "4.5.1"}


@pytest.fixture(scope="module")
def expo(portal, tmp_path_factory):
    top = tmp_path_factory.mktemp("expo-fetch")
    folder = copy_lab(top / "app")
    for name, version in PACKAGES.items():
        # The package alone: its fetch needs none of its dependencies.
        subprocess.run(
            ["npm", "pack", "--silent", "--prefer-offline", f"{name}@{version}"], cwd=top, check=True
        )
        shutil.unpack_archive(top / f"{name}-{version}.tgz", top / name, filter="data")
        (top / name / "package").rename(folder / "node_modules" / name)
    shutil.copyfile(
        APPS / "expo-fetch/native.js", folder / "node_modules/expo/src/winter/fetch/ExpoFetchModule.ts"
    )
    with (folder / "index.js").open("a") as entry:
        entry.write("lab.fetch = require('./node_modules/expo/src/winter/fetch/fetch').fetch;\n")
    with running_project(portal, folder, top / "home") as project, project.launch() as app:
        yield app


def run(app, api, code):
    return app.ok("evaluate", code=f"const {{fetch}} = lab, api = '{api.url}'; {code}")


def last(app):
    return app.ok("network", id=app.data("network")["requests"][-1]["id"])


@pytest.mark.parametrize(
    "read",
    [
        "reply.json()",
        "reply.bytes()",
        "reply.clone().text(); await reply.text()",
        "reply.body.getReader().read()",
    ],
)
def test_a_request_is_recorded_once_with_the_body_that_the_app_read(expo, api, read):
    options = """{method: 'post', headers: {Authorization: 'Bearer abcd-1234'}, body: '{"a": "가"}'}"""
    run(expo, api, f"const reply = await fetch(new Request(api + '/echo', {options})); await {read}; 0")
    assert len(expo.data("network", url=api.url)["requests"]) == 1
    text = last(expo)
    assert f"POST {api.url}/echo → 201" in text and "authorization: •••" in text
    assert 'request body {a: "가"}' in text and text.endswith('response body {a: "가"}')


def test_an_unread_body_and_a_failure_say_so(expo, api):
    run(expo, api, "await fetch(api + '/user'); 0")
    assert "→ 200" in last(expo) and "not read by the app" in last(expo)
    run(expo, api, f"await fetch('http://127.0.0.1:{free_port()}').catch(() => 0)")
    assert "→ failed: fetch failed" in last(expo)


def test_an_unread_error_body_is_shown_and_still_the_apps_to_read(expo, api):
    run(expo, api, "lab.reply = await fetch(api + '/missing'); 0")
    assert last(expo).endswith('response body {error: "no such thing"}')
    assert (
        run(expo, api, "[lab.reply.bodyUsed, await lab.reply.json()]") == '[false, {error: "no such thing"}]'
    )
    assert last(expo).endswith('response body {error: "no such thing"}')


def test_a_stream_is_left_to_the_app(expo, api):
    run(expo, api, "lab.reader = (await fetch(api + '/events')).body.getReader(); await lab.reader.read(); 0")
    assert "→ 200 streaming" in last(expo) and last(expo).endswith(r'"data: one\n\n"')
    run(expo, api, "await lab.reader.cancel()")
    eventually(lambda: "→ 200 aborted" in last(expo))


def test_rules_replace_patch_fail_and_delay(expo, api):
    expo.ok("network_mock /user --status 500 --body [1] --times 1")
    code = """
      const reply = await fetch(api + '/user');
      [reply.status, await reply.clone().json(), (await reply.body.getReader().read()).value.length]
    """
    assert run(expo, api, code) == "[500, [1], 3]"
    assert "(mocked)" in last(expo) and api.seen == []

    expo.ok("network_mock /user --times 1", patch={"id": 1})
    code = "const {id, name} = await (await fetch(api + '/user')).json(); `${id} ${name}`"
    assert run(expo, api, code) == f'"1 {USER["name"]}"'

    expo.ok("network_mock /user --fail --times 1")
    assert "fetch failed" in run(expo, api, "await fetch(api + '/user').catch((error) => error.message)")

    expo.ok("network_mock /user --delay-ms 600000 --times 1")
    code = """
      const stop = new AbortController(), held = fetch(api + '/user', {signal: stop.signal});
      stop.abort(); await held.catch((error) => error.message)
    """
    assert "aborted" in run(expo, api, code)
    assert "→ aborted (mocked: delayed)" in last(expo) and len(api.seen) == 1
