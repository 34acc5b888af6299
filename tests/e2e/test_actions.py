import pytest

PRESSABLES = ["pressable", "opacity", "highlight", "plain", "native", "button", "text", "switch"]


@pytest.fixture(autouse=True)
def _impatient(app):
    app.session.target_wait_ms = 0


def ref_of(app, selector):
    return app.data("query_selector", selector=selector)["elements"][0]["ref"]


def test_everything_pressable_is_pressed_once(app):
    app.show("Controls.Pressables")
    replies = [app.ok(f"tap #{name}") for name in PRESSABLES]
    assert app.seen() == PRESSABLES
    assert "Pressables.on: false → true" in replies[-1]
    assert not any("error" in reply for reply in replies)
    app.ok("expect #switch --value true")


def test_nothing_disabled_is_pressed(app):
    app.show("Controls.Pressables", disabled=True)
    for name in PRESSABLES:
        assert "is disabled" in app.fails(f"tap #{name}"), name
    assert app.seen() == []


def test_a_press_has_all_its_phases(app):
    app.show("Controls.Presses")
    app.ok("tap #phases")
    assert app.seen() == ["in", "press true", "out"]
    app.ok("tap #phases --hold-ms 600")
    assert app.seen() == ["in", "long", "out"]
    app.ok("tap #phases --count 2")
    assert app.seen().count("press true") == 2


def test_the_handler_may_be_on_another_wrapper_than_the_test_id(app):
    app.show("Controls.Presses")
    for target in ["#around", "#label", "#row", "#star"]:
        app.ok("tap", target=target)
    assert app.seen() == ["inside", "outside", "row", "star"]
    assert "holds several controls" in app.fails("tap #bar")


def test_a_point_is_a_target(app):
    app.show("Controls.Presses")
    x, y, width, height = app.data("query_selector #star")["elements"][0]["bounds"]
    app.ok(f"tap {x + width // 2},{y + height // 2}")
    app.ok(f"tap {x - 20},{y + 5}")
    assert app.seen() == ["star", "row"]
    assert app.fails("tap 5000,5000") == "Nothing is at 5000,5000."


def test_a_tap_says_plainly_when_nothing_happened(app):
    app.show("Controls.Presses")
    assert app.ok("tap #idle").splitlines()[1].startswith("nothing happened")
    assert "nothing there handles a touch" in app.ok("tap #inert")


def test_a_handler_that_throws_is_reported_with_its_line(app):
    app.show("Controls.Presses")
    [error] = app.data("tap #throws")["errors"]
    assert "SyntaxError" in error and "screens/Controls.js:" in error


def test_refusals_say_why(app):
    app.show("Controls.Presses")
    assert "Nearest: #phases" in app.fails("tap #phase")
    several = app.fails("tap", target="#bar Button")
    assert "matches 2 elements" in several and '"하나" (Button in Presses)' in several
    app.show("Visibility")
    assert "is covered by View" in app.fails("tap #under")
    assert "#veil" in app.fails("tap #dimmed")
    assert "#frozen has pointerEvents" in app.fails("tap #deaf")
    assert "hidden" in app.fails("tap", target=':text("Not displayed")')
    assert app.seen() == []


def test_what_is_on_top_or_under_glass_can_be_tapped(app):
    app.show("Visibility")
    for target in ["#raised", "#through", ':text("a link")']:
        app.ok("tap", target=target)
    assert app.seen() == ["raised", "through", "link"]


def test_an_element_out_of_view_is_scrolled_to_first(app):
    app.show("Visibility")
    assert "after scrolling to it" in app.ok(f"tap {ref_of(app, '#far')}")
    assert app.seen() == ["far"]
    app.ok("expect #far")


def test_a_ref_lasts_as_long_as_its_element_and_no_longer(app):
    app.show("Controls.Pressables")
    old = ref_of(app, "#button")
    app.ok("tap #switch")
    assert ref_of(app, "#button") == old
    app.show("Controls.Pressables")
    assert f"{old} is gone" in app.fails(f"tap {old}")
    before_reload = ref_of(app, "#button")
    app.reload()
    app.ok("query_selector * --limit 1000")
    assert f"{before_reload} is gone" in app.fails(f"tap {before_reload}")
    assert "There is no e99999999" in app.fails("tap e99999999")


def test_a_ref_of_the_previous_screen_is_refused(app):
    app.show("Visibility.Stack")
    app.ok("tap #edit")
    assert app.seen() == ["edit"]
    ref = ref_of(app, "#next")
    app.ok(f"tap {ref}")
    assert "is hidden" in app.fails(f"tap {ref}")


def test_a_modal_covers_the_page_and_wins_a_tie(app):
    app.show("Visibility.Modals")
    app.ok("tap [title=열기]")
    assert "is covered by Modal" in app.fails("tap [title=열기]")
    app.ok("tap [title=확인]")
    assert app.seen() == ["dialog"]
    assert "열기" in app.ok("navigate back")


def test_an_alert_is_reported_and_its_buttons_can_be_tapped(app):
    app.show("Controls.Presses")
    assert 'Alert "Delete?" "For good"' in app.ok("tap #ask")
    assert "An Alert covers the screen" in app.fails("tap #idle")
    assert "An Alert covers the screen" in app.fails("tap #row:text(Yes)")
    app.ok("expect --text Delete?")
    assert "covers" in app.fails("expect #idle --timeout-ms 0")
    assert "#phases" in app.ok("tap", target=':text("Yes")')
    assert app.seen() == ["yes"]
    app.ok("tap #tell")
    [button] = [each for each in app.data("describe_ui")["elements"] if each["role"] == "button"]
    app.ok(f"tap {button['ref']}")
    app.ok("expect --text Saved --absent")


@pytest.mark.parametrize("app", ["android-hermes"], indirect=True)
def test_an_alert_may_leave_a_buttons_place_empty(app):
    app.show("Controls.Presses")
    app.ok("evaluate", code="require('react-native').Alert.alert('Sure?', '', [null, false, {text: 'Go'}])")
    assert app.ok("describe_ui").count("button") == 1
    assert "#phases" in app.ok("tap :text(Go)")


def test_typing_replaces_the_text_in_any_script(app):
    app.show("Controls.Fields")
    text = "안녕 שלום 你好 👩‍👩‍👧"
    assert f'"old" → "{text}"' in app.ok("type_text #controlled --submit", text=text)
    assert app.seen() == ["focus", f"change {text}", f"submit {text}"]
    app.ok("type_text #controlled", text="")
    app.ok("expect #controlled", value="")


def test_an_uncontrolled_field_is_read_back(app):
    app.show("Controls.Fields")
    app.ok("expect #free --value start")
    assert 'value="next"' in app.ok("type_text #free next")
    app.ok("type_text #free sent --submit")
    app.ok("expect #free", value="")


def test_the_field_has_the_last_word(app):
    app.show("Controls.Fields")
    short = app.ok("type_text #short abcdef")
    assert 'value="abc"' in short and "maxLength cut the text to 3" in short
    assert 'the field holds "12"' in app.ok("type_text #digits a1b2")
    assert "is disabled" in app.fails("type_text #locked x")
    assert "is not a text field" in app.fails("type_text #caption x")
    assert "multiline" in app.fails("type_text #notes x --submit")


def test_the_keyboard_is_closed_where_it_is_in_the_way(app):
    app.show("Controls.Fields")
    app.ok("type_text #free x")
    assert app.session.trail.steps[-1].sight.went == []
    assert "keyboard open" in app.ok("describe_ui")
    assert "behind the keyboard" in app.fails("expect #low --timeout-ms 0")
    assert "after closing the keyboard" in app.ok("tap #low")
    assert app.seen() == ["low"]
    app.show("Controls.Form")
    app.ok("type_text #name x")
    app.ok("tap #send")
    assert app.seen() == ["send"]


def test_what_the_app_does_while_a_touch_is_prepared_is_reported(app):
    app.show("Controls.Checked")
    app.ok("type_text #name x")
    reply = app.ok("tap #send")
    assert 'Checked.complaint: "" → "Too short"' in reply and '+ "Too short"' in reply
    assert app.session.trail.steps[-1].sight.came == []


def test_an_unseen_field_takes_text_once_it_has_the_focus(app):
    app.show("Visibility.HiddenField")
    assert "Tap what gives it the focus" in app.fails("type_text TextInput 1234")
    app.ok("tap #cells")
    app.ok("type_text TextInput 1234")
    assert app.data("query_selector TextInput")["elements"][0]["value"] == "1234"


def test_only_the_taps_that_landed_are_counted(app):
    app.show("Controls.Once")
    reply = app.ok("tap #once --count 3")
    assert "3 times" not in reply and "gone after 1 of the 3 taps" in reply


def test_a_list_that_is_refreshing_cannot_be_pulled_again(app):
    app.show("Controls.List", count=5, refreshing=True)
    assert "still refreshing" in app.ok("swipe --direction down")
    assert app.seen() == []


def test_swiping_scrolls_and_pulls_to_refresh(app):
    app.show("Controls.List", count=100)
    assert "to refresh" in app.ok("swipe --direction down")
    assert "Entry 18." in app.ok("swipe #list --direction up")
    assert app.seen() == ["refresh", "drag"]
    assert "scrolls or drags that way" in app.fails("swipe --direction left")


@pytest.mark.parametrize(
    "props", [{}, {"inverted": True}, {"horizontal": True}, {"windowSize": 3}, {"pageSize": 40}]
)
def test_until_reaches_a_row_that_is_not_mounted(app, props):
    app.show("Controls.List", count=400 if not props else 130, **props)
    for row in (390 if not props else 125, 3):
        app.ok("swipe", until=f':text("Entry {row}.")')
        app.ok("expect --timeout-ms 0", text=f"Entry {row}.")
    assert "refresh" not in app.seen()


def test_until_fails_once_it_has_seen_the_whole_list(app):
    app.show("Controls.List", count=40)
    assert "from end to end" in app.fails("swipe --until #nowhere")
    old = ref_of(app, "#list")
    app.show("Controls.List", count=40)
    assert f"{old} is gone" in app.fails(f"swipe --until {old}")


def test_pages_turn_whole(app):
    app.show("Controls.Pages")
    app.ok("swipe --direction left")
    app.ok("swipe --direction left")
    assert "at its end" in app.ok("swipe --direction left")
    assert app.seen() == [1, 2]


@pytest.mark.parametrize("snapping", [{"snapToInterval": 300}, {"snapToOffsets": [300, 600, 900]}])
def test_a_carousel_stops_at_each_card(app, snapping):
    app.show("Controls.Pages", snapping=snapping, width=380, count=5)
    for direction in ("left", "left", "right"):
        app.ok("swipe", direction=direction)
    assert app.seen() == [1, 2, 1]


def test_a_pan_responder_takes_a_drag_from_the_button_inside_it(app):
    app.show("Controls.Drag")
    app.ok("swipe #card --direction left")
    app.ok("swipe --direction right")
    assert app.seen() == [-1, 1]


def test_navigate_by_name_and_back(app):
    app.show("Visibility.Stack")
    assert "no screen to go back to" in app.fails("navigate back")
    assert "Did you mean Item?" in app.fails("navigate item")
    assert "route    Home → Item {id: 7}" in app.ok("""navigate Item --params '{"id": 7}'""")
    assert "Privacy settings ads" in app.ok("""navigate Settings/Privacy --params '{"section": "ads"}'""")
    app.ok("expect --route Settings/Privacy")
    assert "did not lead to Settings/Nope" in app.fails("navigate Settings/Nope")
    app.ok("navigate General")
    assert "the route is Settings/General" in app.fails("expect --route Home --timeout-ms 0")


# React Navigation reads a link with named groups, which the Hermes from npm lacks.
@pytest.mark.parametrize("app", ["ios-node"], indirect=True)
def test_a_jump_is_not_passed_off_as_the_flow(example):
    example.log_in()
    for to in ["morningfeed://posts/3", "/posts/4"]:
        reply = example.ok("navigate", to=to)
        assert "skipping the UI" in reply and f"Detail {{id: {to[-1]}}}" in reply
    assert "No screen in the app's `linking`" in example.fails("navigate /nowhere")
    assert "saw GET /api/posts/4" in example.fails('expect --request "POST /api/posts" --timeout-ms 0')
    assert 'from: "a&b"' in example.ok("navigate /posts/5?x=1", params={"from": "a&b"})
    assert "only texts" in example.fails("navigate /posts/5", params={"from": [1]})


def test_many_matches_of_one_kind_name_it_once_and_a_crashed_app_is_no_mere_miss(example):
    example.log_in()
    several = example.fails("tap #like")
    assert several.count("in PostRow") == 1
    ref = several.partition(": ")[2].partition(" ")[0]
    assert example.ok("tap", target=f"@{ref}").startswith(f"tapped {ref} ")
    assert "`until` also goes past" in example.ok("swipe --distance 99999")
    assert "render failed" in example.ok("navigate Detail")
    assert "`device reload`" in example.fails("tap #like")
    assert "`device reload`" in example.fails("navigate back")
