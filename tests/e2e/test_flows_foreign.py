"""Flow files in the format of react-native-mcp, on the example app."""

import pytest

from tests.support.flows import flows_in, rnmcp, write_flows

JOURNEY = """
name: Journey
config:
  platform: android
  timeout: 30000
  bundleId: {ios: com.example.feed, android: com.example.feed.android}
  retryOnFail: 1
setup:
  - mockNetwork:
      {urlPattern: '/api/log.n$', isRegex: true, method: post, status: 503, body: '{"error": "oldest"}'}
  - mockNetwork:
      {urlPattern: /api/login, status: 500, statusText: Oops, body: '{"error": "newest"}', delay: 10}
  - launch: __bundleId__
  - waitForVisible: {selector: TextInput, timeout: 15000, interval: 100}
steps:
  - typeText: {selector: TextInput, text: 007}
  - assertValue: {selector: '#email', expected: 007}
  - copyText: {selector: 'Text:text("안녕")'}
  - clearText: {selector: email}
  - pasteText:
  - inputText: {text: '!'}
  - assertValue: {selector: 'TextInput, Switch', expected: 안녕하세요!}
  - hideKeyboard: {}
  - tap: {selector: 'Button:has-press'}
  - waitForText: {text: oldest, selector: '#error'}
  - clearNetworkMocks:
  - runFlow: shared/log-in.yaml
  - assertNotVisible: {selector: '#login'}
  - assertCount: {selector: '#like', minCount: 6, maxCount: 50}
  - assertCount: {selector: '#profile', count: 1}
  - tap: {selector: '#like'}
  - assertText: {text: 좋아요 13, selector: '#like'}
  - doubleTap: {selector: '#like:nth-of-type(2)', interval: 50}
  - assertText: {text: 좋아요 19}
  - longPress: {selector: '#like', duration: 100}
  - assertText: {text: 좋아요 12, selector: '#like'}
  - swipe: {selector: FlatList, direction: up, distance: 50%}
  - waitForNotVisible: {selector: '#like:first-of-type'}
  - scrollUntilVisible: {selector: ':text("감자 수프 5")', scrollableSelector: '#feed', maxScrolls: 20}
  - openDeepLink: {url: 'morningfeed://posts/3'}
  - assertText: {text: 이달의 책, selector: '#title'}
  - back:
  - expect: {route: Feed}
  - if: {platform: ios, steps: [{assertText: {text: never}}]}
  - retry: {times: 1, steps: [{repeat: {times: 2, steps: [{evaluate: {script: '() => lab.seen.push(1);'}}]}}]}
  - evaluate: {script: 'function () { if (lab.seen.length !== 2) throw new Error("not twice"); }'}
  - terminate: __bundleId__
  - launch: __bundleId__
  - assertVisible: {selector: '#login'}
  - wait: 1
  - screenshot: {path: ./login.png}
  - compareScreenshot: {baseline: shots/login.png, selector: '#login', update: true}
  - compareScreenshot: {baseline: shots/login.png, selector: '#login', threshold: 0, saveCurrent: now.png}
  - clearState: __bundleId__
teardown:
  - pressButton: {button: HOME}
  - stopRecording:
"""
LOG_IN = """
name: Log in
config: {platform: ios}
setup:
  - assertText: {text: an included file's setup does not run}
steps:
  - typeText: {selector: '#email', text: '${EMAIL}'}
  - typeText: {selector: '#password', text: password123}
  - tap: {selector: '#login'}
"""


@pytest.fixture(scope="module")
def app(lab):
    with lab.launch() as driver:
        yield driver


def test_a_file_runs_as_it_is(lab, tmp_path):
    (tmp_path / "shared").mkdir()
    write_flows(tmp_path, **{"journey": JOURNEY, "shared/log-in": LOG_IN})
    flags = ["--output", tmp_path / "out", "--json", tmp_path / "report.json"]
    done = rnmcp(lab, "test", tmp_path, "--headless", *flags, EMAIL="demo@example.com")
    assert done.returncode == 0, done.stdout + done.stderr
    [flow] = flows_in(tmp_path / "report.json")
    assert "retried" not in {step["status"] for step in flow["steps"]}
    assert {each.name for each in tmp_path.rglob("*.png")} == {"login.png", "now.png"}


def test_a_step_that_the_device_cannot_do_fails_by_name(example, tmp_path):
    write_flows(
        tmp_path,
        flow="""
        config: {platform: ios, bundleId: com.example.feed, continueOnError: true}
        steps:
          - setLocation: {latitude: 37.5, longitude: 127}
          - addMedia: {paths: [PHOTO]}
          - startRecording: {}
          - launch: com.example.other
          - assertCount: {selector: TextInput, count: 2}
        """.replace("PHOTO", __file__),
    )
    reply = example.reply("run_flow", path=str(tmp_path / "flow.yaml"))
    *refused, last = reply.data()["steps"]
    assert [step["label"].split()[0] for step in refused] == [
        "setLocation",
        "addMedia",
        "startRecording",
        "launch",
    ]
    assert all(step["status"] == "failed" and "The headless host cannot" in step["reply"] for step in refused)
    assert reply.exit_code == 1 and last["status"] == "passed"
