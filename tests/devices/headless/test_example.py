import json
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.devices.headless.journey import log_in, walk_through


@pytest.mark.parametrize("engine", ["node", pytest.param("hermes", marks=pytest.mark.soak)])
@pytest.mark.parametrize("platform", ["ios", pytest.param("android", marks=pytest.mark.soak)])
def test_the_example_works_from_login_to_logout(launch, platform, engine):
    with launch(platform, engine) as app:
        assert app.get("[RN.Platform.OS, __rnmcpHeadless.engine, __rnmcpHeadless.id]") == [
            platform,
            engine,
            app.host.id,
        ]
        assert app.get("typeof HermesInternal") == ("object" if engine == "hermes" else "undefined")
        walk_through(app)


def test_a_failed_login_shows_the_servers_words(launch):
    with launch() as app:
        log_in(app, "wrong")
        app.until("texts().includes('이메일 또는 비밀번호가 올바르지 않습니다')")
        assert app.said("error")[0].startswith("Login failed: 401")


def test_the_api_can_be_switched_off_while_metro_runs(launch, metro):
    def switch(off):
        build_opener(ProxyHandler({})).open(
            f"{metro.url}/api/control", json.dumps({"off": off}).encode()
        ).close()

    with launch() as app:
        switch(off=True)
        try:
            log_in(app, "password123")
            app.until("texts().includes('서버에 연결할 수 없습니다')")
        finally:
            switch(off=False)
