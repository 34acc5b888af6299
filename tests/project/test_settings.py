from pathlib import Path

import pytest

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.project.settings import KEYS, load_settings
from tests.project.projects import bare_app, under, write


def test_the_defaults_are_safe(bare):
    settings = load_settings(bare)
    assert (settings.port, settings.lan, settings.mask_secrets) == (12300, False, True)


def test_the_environment_outranks_the_file(bare, monkeypatch):
    write(bare, {"rnmcp.toml": "\ufeff# ours\r\nport = 4000\r\nlan = true\r\n"})
    assert (load_settings(bare).port, load_settings(bare).lan) == (4000, True)
    monkeypatch.setenv("RNMCP_PORT", " 4001 ")
    monkeypatch.setenv("RNMCP_HOME", "~/state")
    assert (load_settings(bare).port, load_settings(bare).home) == (4001, Path.home() / "state")


def test_the_nearest_file_counts_and_paths_start_at_it(project):
    write(project, {"package.json": {"workspaces": ["app"]}, "fakes.js": "", **under("app", bare_app())})
    write(project, {"rnmcp.toml": '[headless]\nstand_ins = ["fakes.js"]'})
    assert load_settings(project / "app").stand_ins == (project / "fakes.js",)
    write(project, {"app/rnmcp.toml": "port = 4000"})
    assert load_settings(project / "app").stand_ins == ()


def test_a_file_above_the_project_is_not_read(bare):
    write(bare.parent, {"rnmcp.toml": "mask_secrets = false"})
    assert load_settings(bare).mask_secrets


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("prot = 1", "unknown key, 'prot'. Did you mean port?"),
        ("Mask-Secrets = false", "Did you mean mask_secrets?"),
        ("stand_ins = []", "Did you mean stand_ins, under [headless]?"),
        ("[headless]\nlan = true", "Did you mean lan, above the first [table]?"),
        ("colour = 1", "The keys are port, lan"),
        ('port = "12300"', "must be a whole number from 1 to 65535, without quotes"),
        ("port = 70000", "from 1 to 65535"),
        ('lan = "false"', "true or false, without quotes"),
        ('headless.stand_ins = ["gone.js"]', "gone.js, which is not a file"),
        ("port = 1\nport = 2\n", "line 2"),
        ("port = 1".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_named(bare, content, problem):
    with pytest.raises(RnmcpError, match=r"rnmcp\.toml") as refusal:
        load_settings(write(bare, {"rnmcp.toml": content}))
    assert problem in str(refusal.value)


@pytest.mark.parametrize("port", ["0", "http", "65536", "1.5"])
def test_a_bad_port_variable_is_named(monkeypatch, port):
    monkeypatch.setenv("RNMCP_PORT", port)
    with pytest.raises(RnmcpError, match="RNMCP_PORT is"):
        load_settings(None)


def test_every_key_is_documented():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
    assert [key for key in KEYS if f"`{key}`" not in page] == []
