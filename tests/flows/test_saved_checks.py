from rnmcp_cli.flows.saved_checks import without_repeated_checks

TAP = {"tap": "#save"}
POSTED = {"expect": {"request": "POST /notes", "status": 200}}
SHOWN, GONE = {"expect": {"text": "Saved"}}, {"expect": {"text": "Saved", "absent": True}}


def test_a_request_is_checked_once_for_each_action():
    assert without_repeated_checks([TAP, POSTED, SHOWN, POSTED, TAP, POSTED]) == [
        TAP,
        POSTED,
        SHOWN,
        TAP,
        POSTED,
    ]


def test_a_text_that_comes_back_is_waited_for_again():
    assert without_repeated_checks([TAP, SHOWN, SHOWN, GONE, SHOWN]) == [TAP, SHOWN, GONE, SHOWN]
