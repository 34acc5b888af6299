"""A walk through every screen of the example app, by touches and keys alone."""


def log_in(app, password):
    app.until("!!view('password')")
    for field, text in (("email", "demo@example.com"), ("password", password)):
        app.get(f"tap('{field}')")
        app.get(f"call('typeText', {{text: '{text}'}})")
        app.until(f"view('{field}').props.text === '{text}'")
    app.get("tap('login')")


def walk_through(app):
    app.until("!!view('remember')")
    app.get("tap('remember')")
    app.until("view('remember').props.value || view('remember').props.on")
    log_in(app, "password123")

    app.until("texts().includes('오늘의 소금빵')")
    assert app.get("all('post').length") < 50
    app.get("tap('like')")
    app.until("view('like').props.accessibilityState.selected")

    app.get("tap('post')")
    app.until("!!view('title')")
    assert app.get("box('title')[1]") > 80, "the header takes no room"
    app.get("tap('back')")
    app.until("!view('detail')")

    app.until("command('feed', 'scrollToEnd', false) || texts().includes('감자 수프 5')")

    app.get("tap('profile')")
    app.until("!!view('close')")
    app.get("tap('close')")
    app.until("!view('close')")
    app.get("tap('profile')")
    app.until("!!view('logout')")
    app.get("tap('logout')")
    assert app.until("call('alerts')")[0]["buttons"] == ["취소", "확인"]
    app.get("call('pressAlertButton', {index: 1})")
    app.until("!!view('email') && !view('feed')")
    assert app.said("warn", "error", "missing", "failed") == []
