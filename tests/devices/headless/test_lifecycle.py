import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from rnmcp_cli.devices.headless import HostOptions, metro_for, run_host
from rnmcp_cli.errors import RnmcpError
from tests.support.lab import eventually, free_port


@contextmanager
def edited(file, old, new):
    original = file.read_text()
    assert old in original
    file.write_text(original.replace(old, new))
    try:
        yield
    finally:
        file.write_text(original)


@pytest.mark.parametrize("engine", ["node", pytest.param("hermes", marks=pytest.mark.soak)])
def test_fast_refresh_keeps_state_and_a_reload_drops_it(launch, app_dir, engine):
    with launch("ios", engine) as app:
        app.until("!!view('email')")
        app.get("tap('email').then(() => call('typeText', {text: 'kept'}))")
        with edited(app_dir / "src/screens/LoginScreen.tsx", "안녕하세요", f"hello {engine}"):
            app.until(f"texts().includes('hello {engine}')")
            assert app.get("view('email').props.text") == "kept"
        app.until("texts().includes('안녕하세요')")

        app.run("RN.Settings.set({level: 2}); RN.DevSettings.reload()")
        app.await_run()
        app.until("!!view('email')")
        assert app.get("[view('email').props.text, __rnmcpHeadless.id]") == ["", app.host.id]
        assert app.get("RN.Settings.get('level')") == 2


def test_missing_native_code_is_named(app):
    app.run("__rnmcpHeadless.onMissingNative = note('missing')")
    assert app.get("RN.NativeModules.Compass") is None
    with pytest.raises(RuntimeError, match=r"Camera\.shoot is native code"):
        app.get("RN.TurboModuleRegistry.getEnforcing('Camera').shoot()")
    assert app.get("__rnmcpHeadless.missingNative") == ["Compass", "Camera.shoot"]
    assert app.get("seen") == [["missing", "Compass"], ["missing", "Camera.shoot"]]
    with pytest.raises(RuntimeError, match="no control named toString"):
        app.get("call('toString')")


def test_what_the_system_would_do_is_not_silently_skipped(app):
    assert app.get("Promise.all(['https://a.test', 'a://b'].map(url => RN.Linking.canOpenURL(url)))") == [
        True,
        False,
    ]
    app.run("RN.I18nManager.forceRTL(true)")
    assert "I18nManager.forceRTL" in app.get("__rnmcpHeadless.missingNative")


def test_an_app_that_renders_for_ever_still_answers(app):
    app.show("""h(function Restless() {
        const [count, setCount] = useState(0);
        return h(RN.View, {testID: 'it', style: {height: count + 1}, onLayout: () => setCount(count + 1)});
    })""")
    app.until("box('it')[3] > 5")
    app.show("null")


def test_a_project_supplies_its_own_stand_in(launch, tmp_path):
    file = tmp_path / "camera.js"
    file.write_text(
        "const [photo] = require('./photos.json');"
        "module.exports = () => ({ modules: { Camera: { shoot: async () => photo } } });"
    )
    (tmp_path / "photos.json").write_text('["photo.jpg"]')
    with launch(stand_ins=[file]) as app:
        assert app.get("RN.NativeModules.Camera.shoot()") == "photo.jpg"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("export default 1", r"broken\.js:1 is not plain CommonJS"),
        ("module.exports = 1", r"broken\.js failed"),
    ],
)
def test_a_broken_stand_in_is_named(entered, app_dir, metro, tmp_path, source, said):
    (tmp_path / "broken.js").write_text(source)
    options = HostOptions(private=True, stand_ins=(tmp_path / "broken.js",))
    with pytest.raises(RnmcpError, match=said), entered(run_host(app_dir, metro, options)):
        pass


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("const seen", "RN.NativeModules.Vault.open(); const seen", r"(?s)cannot boot.*no stand-in: Vault"),
        ("return element", "throw new Error('no luck')", r"(?s)cannot boot.*no luck"),
        ("const seen", "const const seen", r"(?s)Metro cannot build.*index\.js"),
    ],
    ids=["module", "render", "syntax"],
)
def test_an_app_that_cannot_boot_says_why(entered, app_dir, metro, old, new, said):
    def failure():
        try:
            with entered(run_host(app_dir, metro, HostOptions(private=True))):
                return None
        except RnmcpError as error:
            return error

    # Metro hears of an edit a moment after it is saved.
    with edited(app_dir / "index.js", old, new), pytest.raises(RnmcpError, match=said):
        raise eventually(failure)
    eventually(lambda: not failure())


def test_only_this_projects_metro_is_reused(entered, app_dir, metro, tmp_path, monkeypatch):
    monkeypatch.setenv("RCT_METRO_PORT", str(metro.port))
    with entered(metro_for(app_dir)) as found:
        assert (found.url, found.pid) == (metro.url, None)
    with pytest.raises(RnmcpError, match="react-native is not installed"), entered(metro_for(tmp_path)):
        pass


def test_a_port_that_is_taken_is_named(entered, app_dir, metro):
    with socket.create_server(("127.0.0.1", 0)) as other:
        for port, why in ((metro.port, "another project's Metro"), (other.getsockname()[1], "in use")):
            with (
                pytest.raises(RnmcpError, match=f"port {port}: .*{why}.*RCT_METRO_PORT"),
                entered(metro_for(app_dir, reuse=False, port=port)),
            ):
                pass


def descendants(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return children + [inner for child in children for inner in descendants(child)]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopping_the_command_leaves_no_process(app_dir, metro, tmp_path, stop):
    # With a cache of its own and another port, it starts a Metro instead of reusing the shared one.
    program = (
        "from pathlib import Path; import rnmcp_cli.devices.headless.metro as metro;"
        f"metro.cache_folder = lambda: Path({str(tmp_path)!r});"
        "from rnmcp_cli.main import run; run()"
    )
    port = free_port()
    environment = {**os.environ, "RNMCP_HOME": str(tmp_path), "RCT_METRO_PORT": str(port)}
    command = [sys.executable, "-c", program, "headless"]
    with subprocess.Popen(
        command, cwd=app_dir, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any(f"Started Metro at http://127.0.0.1:{port}" in line for line in process.stdout)
            assert any("Native code is not" in line for line in process.stdout)
            started = descendants(process.pid)
            assert len(started) >= 4
        finally:
            process.send_signal(getattr(signal, stop))
        assert process.wait() == (0 if stop == "SIGINT" else -signal.SIGKILL)
    eventually(lambda: not any(map(is_running, started)))
