import json
import re
from urllib.request import Request, urlopen

import pytest

from tests.support.tokens import count_tokens


@pytest.fixture
def settling(app, api):
    app.show("Settling", url=api.url)
    yield app
    app.show("Shapes.Words", texts=[])


def test_a_failed_login_is_four_calls_and_one_telling_reply(example):
    replies = [
        example.ok("""network_mock /api/login --status 500 --body '{"error": "서버 에러"}' --times 1"""),
        example.ok("type_text #email demo@example.com"),
        example.ok("type_text #password password123"),
        example.ok("tap \"Button[title='로그인']\""),
    ]
    last = replies[-1]
    assert "network  POST /api/login → 500 (mocked)" in last
    assert 'state    LoginScreen.error: null → "서버 에러"' in last
    assert re.search(r"error    Login failed: 500  src/screens/LoginScreen.tsx:\d+", last)
    assert re.search(r'screen   \+ alert \[ref=e\d+\] #error "서버 에러"', last)
    assert count_tokens("\n".join(replies)) <= 400
    example.ok("network_mock --remove")
    example.ok('expect --request "POST /api/login" --status 500 --text "서버 에러" --route Login')
    assert "Login failed" in example.fails("expect --no-errors")


def test_a_tap_that_navigates_answers_with_the_loaded_list(example):
    reply = example.log_in()
    assert "route    Login → Feed" in reply and "GET /api/posts → 200" in reply and "오늘의 소금빵" in reply
    replies = [reply, *map(example.ok, ["state useSession", "state --changes", "network", "logs", "status"])]
    assert not re.search("password123|demo-token", "\n".join(replies))
    example.ok("expect PostRow:first-of-type --no-errors")
    assert "좋아요 13" in example.ok("tap #like:first-of-type")


def test_a_chain_of_timers_and_requests_is_waited_for(settling):
    assert "Result 민지" in settling.ok("tap #chain")


def test_a_timer_that_clear_interval_cancelled_is_not_waited_for(settling):
    assert settling.data("tap #cancel")["running"] == []


def test_a_spinner_and_polls_hold_nothing_up(settling):
    started = settling.data("tap #busy")
    assert started["running"] == []
    settling.ok("expect Busy --state ticks --absent --value 0")
    for count in (1, 2, 3):
        effects = settling.data("tap #count")
        assert effects["running"] == [] and f'~ "Count {count}"' in effects["screen"]
        assert not any("by=interval" in line for line in effects["network"])


def test_a_wait_that_gives_up_names_what_is_running(settling):
    reply = settling.ok("tap #hang")
    assert "still busy after" in reply and re.search(r"running  request GET \S*/hang", reply)


def test_a_long_timer_is_named_and_expect_waits_for_it(settling):
    assert "a timer of 1.5 s was started" in settling.ok("tap #late")
    assert settling.ok('expect --text "Result late"').startswith("ok")


def test_an_action_waits_for_its_target(settling):
    settling.session.target_wait_ms = 30_000
    settling.ok("tap #late")
    assert "Result reached" in settling.ok("tap #arrived")


def test_a_short_animation_is_waited_for(settling):
    assert '+ "Slid in"' in settling.ok("tap #slide")


def test_warnings_and_unhandled_rejections_are_effects(settling):
    assert "warning  Careful" in settling.ok("tap #warn")
    [error] = settling.data("tap #reject")["errors"]
    assert "SyntaxError" in error


def test_steps_that_look_alike_are_waited_for_and_a_loop_is_named(settling):
    asked = settling.data("tap #requests")
    assert (len(asked["network"]), asked["state"], asked["notes"]) == (4, ["Settling.count: 0 → … → 4"], [])
    assert settling.data("tap #pauses")["state"] == ["Settling.count: 4 → … → 3"]
    assert settling.data("tap #many")["notes"] == [
        "request GET /user keeps repeating, and was not waited for"
    ]
    settling.ok("expect --text 'Count 14'")


def test_a_reload_in_the_middle_of_an_action_is_an_unknown_outcome(app):
    app.show("Settling")
    assert re.search("outcome unknown", app.fails("tap #reload"))
    app.ok("expect #email --timeout-ms 60000")


def test_expect_checks_its_arguments(app):
    assert "needs a target, text" in app.fails("expect")
    assert "count needs a target" in app.fails("expect --count 3")
    assert "There is no e99999999" in app.fails("expect e99999999 --absent")
    app.show("Shapes.Words", texts=["one", "two"])
    app.ok("expect Text --count 2")
    assert "2 matches" in app.fails("expect Text --count 3 --timeout-ms 0")
    assert 'the nearest is "two"' in app.fails("expect --text tow --timeout-ms 0")
    assert "no navigator" in app.fails("expect --route Home --absent --timeout-ms 0")


def set_api_delay(project, ms):
    control = Request(f"{project.metro.url}/api/control", json.dumps({"maxDelayMs": ms}).encode())
    urlopen(control).close()


@pytest.mark.soak
@pytest.mark.timeout(3600)
def test_two_hundred_logins_with_random_delays(example):
    set_api_delay(example.project, 300)
    try:
        for turn in range(200):
            reply = example.log_in()
            assert "settled" in reply and "POST /api/login → 200" in reply and "오늘의 소금빵" in reply, (
                turn,
                reply,
            )
            example.ok("tap #profile")
            example.ok("tap #logout")
            assert "Feed → Login" in example.ok("tap", target=':text("확인")'), turn
    finally:
        set_api_delay(example.project, 0)
