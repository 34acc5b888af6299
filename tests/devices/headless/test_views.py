import pytest

SCROLLER = """h(RN.ScrollView, {testID: 'list', style: {flexGrow: 0, height: 200}, onScroll: note('scroll')},
    h(RN.View, {style: {height: 300}}),
    h(RN.View, {testID: 'row', style: {height: 100, width: 100,
        transform: [{translateX: 10}, {scale: 2}]}}))"""


def names(app):
    return app.get("seen.map(event => event[0])")


def test_measuring_includes_scrolling_and_transforms(app):
    app.show(SCROLLER)
    assert app.get("box('row')") == [-40, 250, 200, 200]
    app.run("command('list', 'scrollTo', 0, 120, false)")
    assert app.get("box('row')") == [-40, 130, 200, 200]
    event = app.until("seen[0]")[1]
    assert (event["contentOffset"]["y"], event["contentSize"]["height"]) == (120, 400)


def test_scrolling_is_clamped(app):
    app.show(SCROLLER)
    for asked, reached in ((9999, 200), (-50, 0)):
        assert (
            app.get(f"command('list', 'scrollTo', 0, {asked}, false), view('list').state.scroll.y") == reached
        )


def test_a_horizontal_list_scrolls_to_its_end(app):
    app.show("""h(RN.ScrollView, {testID: 'list', horizontal: true, style: {width: 100}},
        h(RN.View, {style: {width: 450, height: 20}}))""")
    assert app.get("command('list', 'scrollToEnd', false), view('list').state.scroll") == {"x": 350, "y": 0}


def test_a_modal_is_measured_from_its_own_origin_and_takes_the_touches(app):
    app.show("""h(RN.Pressable, {style: {margin: 50, height: 300}, onPress: note('under')},
        h(RN.Modal, {onShow: note('show')},
            h(RN.Pressable, {testID: 'in', style: {margin: 60, height: 40}, onPress: note('in')})))""")
    app.until("seen.length")
    assert app.get("box('in').slice(0, 2)") == [60, 60]
    app.get("tap('in')")
    assert names(app) == ["show", "in"]


def test_a_touch_goes_to_what_is_on_top(app):
    def layer(name, extra=""):
        style = f"{{position: 'absolute', width: 100, height: 100, {extra}}}"
        return f"h(RN.Pressable, {{testID: '{name}', style: {style}, onPress: note('{name}')}})"

    glass = layer("glass", "zIndex: 2, pointerEvents: 'none'")
    app.show(f"{layer('raised', 'zIndex: 1')}, {layer('later')}, {glass}")
    app.get("tap('later')")
    assert names(app) == ["raised"]
    with pytest.raises(RuntimeError, match="Nothing is at 5000,1"):
        app.get("call('touch', {x: 5000, y: 1})")


def test_a_touch_passes_through_a_faded_view_on_ios_only(app):
    app.show("""h(RN.Pressable, {testID: 'it', style: {height: 50}, onPress: note('under')}),
        h(RN.Pressable, {style: {position: 'absolute', inset: 0, opacity: 0}, onPress: note('faded')})""")
    app.get("tap('it')")
    assert names(app) == [{"ios": "under", "android": "faded"}[app.platform]]


@pytest.mark.parametrize("snapping", ["pagingEnabled: true", "snapToOffsets: [30]"])
def test_a_carousel_that_is_dragged_to_its_end_reports_where_it_rests(app, snapping):
    app.show(f"""h(RN.ScrollView, {{horizontal: true, {snapping}, style: {{width: 100}},
        onMomentumScrollEnd: note('rest')}}, h(RN.View, {{style: {{width: 200, height: 50}}}}))""")
    app.get("call('swipe', {from: {x: 99, y: 20}, to: {x: -50, y: 20}})")
    assert app.get("seen.map(event => event[1].contentOffset.x)") == [100]


def test_a_touch_reaches_a_link_inside_a_paragraph(app):
    app.show("""h(RN.Text, {style: {lineHeight: 20}, onPress: note('paragraph')},
        'Please read\\n', h(RN.Text, {onPress: note('link')}, 'the terms'), ' first')""")
    for x, y in ((20, 10), (20, 30), (300, 30)):
        app.get(f"call('touch', {{x: {x}, y: {y}}})")
    assert names(app) == ["paragraph", "link", "paragraph"]


def test_a_held_touch_is_a_long_press(app):
    app.show("""h(RN.Pressable, {testID: 'it', style: {height: 50}, delayLongPress: 20,
        onPress: note('press'), onLongPress: note('long')})""")
    app.get("tap('it', 200)")
    assert names(app) == ["long"]


def test_reordered_rows_get_their_new_frames(app):
    rows = ".map(n => h(RN.View, {key: n, testID: 'r' + n, style: {height: 10 * n}}))"
    app.show(f"[1, 2, 3, 4]{rows}")
    app.run(f"show(h(RN.View, {{testID: 'stage'}}, [4, 5, 1, 3]{rows}))")
    app.until("!!view('r5')")
    assert app.get("[4, 5, 1, 3].map(n => box('r' + n)[1])") == [0, 40, 90, 100]


def test_text_wraps_and_reports_its_layout(app):
    text = "{style: {width: 100, lineHeight: 20}, %s}, '가나다 '.repeat(12)"
    app.show(f"""h(RN.Text, {text % "onLayout: note('free')"}),
        h(RN.Text, {text % "onLayout: note('cut'), numberOfLines: 2"})""")
    app.until("seen.length === 2")
    heights = {name: event["layout"]["height"] for name, event in app.get("seen")}
    assert heights["cut"] == 40
    assert heights["free"] >= 80


def test_a_very_deep_tree_lays_out(app):
    app.show("""Array.from({length: 1000}).reduce(inner => h(RN.View, {style: {paddingTop: 1}}, inner),
        h(RN.View, {testID: 'core', style: {height: 5}}))""")
    assert app.get("box('core')[1]") == 1000


def test_focus_brings_the_keyboard_and_blur_takes_it_away(app):
    app.show("""h(RN.TextInput, {testID: 'field',
        onFocus: note('focus'), onBlur: note('blur'), onEndEditing: note('end')})""")
    app.run("RN.Keyboard.isVisible(); command('field', 'focus')")
    keyboard = app.until("RN.Keyboard.metrics()")
    assert 250 < keyboard["height"] < 400
    assert keyboard["screenY"] + keyboard["height"] == app.get("RN.Dimensions.get('window').height")
    app.run("RN.Keyboard.dismiss()")
    app.until("!RN.Keyboard.isVisible()")
    assert sorted(names(app)) == ["blur", "end", "focus"]


def test_text_with_a_wrong_event_count_is_ignored(app):
    app.show("h(RN.TextInput, {testID: 'field', autoFocus: true})")
    app.get("call('typeText', {text: '한'})")

    def write(count, text):
        return app.get(
            f"command('field', 'setTextAndSelection', {count}, '{text}', 0, 0), view('field').state.text"
        )

    assert write(0, "stale") == "한"
    assert write(1, "fresh") == "fresh"
    assert write(7, "ahead") == {"ios": "fresh", "android": "ahead"}[app.platform]


def test_a_field_reports_the_height_of_its_text(app):
    app.show("""h(RN.TextInput, {multiline: true, autoFocus: true, onContentSizeChange: note('size'),
        style: {height: 30, padding: 5, lineHeight: 20}})""")
    app.until("seen.length")
    app.get("call('typeText', {text: 'a\\nb'})")
    app.until("seen.length > 1")
    assert app.get("seen.map(event => event[1].contentSize.height)") == [30, 50]


def test_a_switch_that_the_app_does_not_accept_flips_back(app):
    app.show("h(RN.Switch, {testID: 'it', value: false, onValueChange: note('change')})")
    app.get("tap('it')")
    assert app.get("seen") == [["change", True]]
    app.until("view('it').state.value === false")


@pytest.mark.parametrize("kind", ["timing", "spring"])
def test_a_native_animation_ends_and_calls_back(app, kind):
    app.run("testing.value = new RN.Animated.Value(0)")
    app.show("""h(RN.Animated.View, {testID: 'it', style: {height: 10,
        transform: [{translateY: value.interpolate({inputRange: [0, 1], outputRange: [0, 80]})}]}})""")
    config = "{toValue: 1, duration: 50, speed: 200, useNativeDriver: true}"
    assert app.get(f"new Promise(done => RN.Animated.{kind}(value, {config}).start(done))")["finished"]
    assert app.get("box('it')[1]") == 80


def test_a_listener_leaves_a_native_values_offset_apart(app):
    app.run("testing.value = new RN.Animated.Value(0, {useNativeDriver: true})")
    app.run("""seen.length = 0; value.addListener(note('value')); value.setOffset(100);
        RN.Animated.timing(value, {toValue: 5, duration: 9000, useNativeDriver: true}).start()""")
    app.until("seen.some(event => event[1].value === 105)")
    assert app.get("value.setOffset(0), value.__getValue()") == 5


def test_scrolling_drives_a_native_animated_event(app):
    app.run("testing.value = new RN.Animated.Value(0)")
    app.show("""h(RN.Animated.ScrollView, {testID: 'list', style: {flexGrow: 0, height: 100},
        onScroll: RN.Animated.event([{nativeEvent: {contentOffset: {y: value}}}], {useNativeDriver: true})},
        h(RN.Animated.View, {testID: 'it', style: {height: 500, transform: [{translateX: value}]}}))""")
    app.run("command('list', 'scrollTo', 0, 30, false)")
    app.until("box('it')[0] === 30")


def test_what_the_views_did_needed_nothing_that_is_missing(app):
    assert app.said("missing", "failed") == []
