"""Every shape of Babel config, judged by what React Native's own transformer builds before and after."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.devices.headless.packages import installed_packages
from rnmcp_cli.devices.programs import require_program
from tests.project.babel_shapes import NATIVE, SHAPES, TOOLS, TYPESCRIPT_SHAPES
from tests.project.projects import bare_app, expo_app, init, isolate, snapshot, write

ALL_SHAPES = SHAPES | TYPESCRIPT_SHAPES
STATES = ("before", "after", "clone")


def make(folder, shape, app=bare_app, preset=NATIVE):
    files = {**app(**shape.get("package.json", {})), "babel.config.js": None, **TOOLS}
    for name, content in shape.items():
        if name != "package.json":
            files[name] = content.replace("NATIVE", preset) if isinstance(content, str) else content
    return write(folder, files)


def build(top, shapes, node, modules, transformer="@react-native/metro-babel-transformer", **kind):
    """For each shape, the outputs before `init`, after it, and in a clone that has no .rnmcp/."""
    (top / "node_modules").symlink_to(modules)
    folders = {
        (name, state): top / f"앱 {number} {state}" for number, name in enumerate(shapes) for state in STATES
    }
    with pytest.MonkeyPatch.context() as monkeypatch:
        isolate(monkeypatch, top / "home")
        for (name, state), folder in folders.items():
            make(folder, shapes[name], **kind)
            if state != "before":
                init(folder)
            if state == "clone":
                shutil.rmtree(folder / ".rnmcp")
    script, output = Path(__file__).with_name("build_as_metro.cjs"), top / "built.json"
    subprocess.run([node, script, modules, transformer, output, *folders.values()], check=True)
    built = dict(zip(folders, json.loads(output.read_text(encoding="utf-8")), strict=True))
    return {name: [built[name, state] for state in STATES] for name in shapes}


@pytest.fixture(scope="module")
def example_modules():
    return installed_packages(TEMPLATES / "example", "the example app") / "node_modules"


@pytest.fixture(scope="module")
def built(tmp_path_factory, example_modules):
    return build(tmp_path_factory.mktemp("shapes"), SHAPES, require_program("node"), example_modules)


@pytest.fixture(scope="module")
def built_from_typescript(tmp_path_factory, example_modules, node22):
    return build(tmp_path_factory.mktemp("typescript"), TYPESCRIPT_SHAPES, node22, example_modules)


@pytest.fixture(scope="module", params=[54, 57])
def built_by_expo(request, tmp_path_factory):
    packages = write(tmp_path_factory.mktemp("expo"), {"package.json": {}})
    wanted = [f"expo@{request.param}", "@babel/core@7", "@babel/runtime@7"]
    subprocess.run(
        ["npm", "install", "--ignore-scripts", "--legacy-peer-deps", *wanted], cwd=packages, check=True
    )
    modules = packages / "node_modules"
    transformer = next(modules.rglob("@expo/metro-config/build/babel-transformer.js")).relative_to(modules)
    top, node = tmp_path_factory.mktemp("shapes"), require_program("node")
    return build(
        top, SHAPES, node, modules, transformer, app=expo_app, preset="module:expo/internal/babel-preset"
    )


def assert_only_native_development_builds_change(shape, before, after, clone):
    # With no preset of the project's own, Jest cannot read JSX.
    assert {
        name: code for name, code in before.items() if code.startswith("failed") and name != "jest app"
    } == {}
    assert clone == before
    for name, code in after.items():
        if not name.startswith(("ios", "android")):
            assert code == before[name], name
            continue
        assert re.findall(r"mark:\w+", code) == re.findall(r"mark:\w+", before[name])
        assert code.count('"../../../../.rnmcp/app/index.js"' if "startUp" in name else "__rnmcp.file(") == 1
    assert shape.startswith("none") or "mark:" in after["ios app"]


@pytest.mark.parametrize("shape", SHAPES)
def test_with_react_natives_transformer(built, shape):
    assert_only_native_development_builds_change(shape, *built[shape])


@pytest.mark.parametrize("shape", TYPESCRIPT_SHAPES)
def test_a_config_in_typescript(built_from_typescript, shape):
    assert_only_native_development_builds_change(shape, *built_from_typescript[shape])


@pytest.mark.soak
@pytest.mark.parametrize("shape", SHAPES)
def test_with_expos_transformer(built_by_expo, shape):
    builds = built_by_expo[shape]
    if shape.startswith(("none", "package.json")):
        # There jest-expo supplies the preset, as the created config does from then on; plain Babel has none.
        builds = [{name: code for name, code in each.items() if "jest" not in name} for each in builds]
    assert_only_native_development_builds_change(shape, *builds)


@pytest.mark.parametrize("has_receipts", [True, False], ids=["same computer", "a teammate's"])
@pytest.mark.parametrize("app", [bare_app, expo_app])
@pytest.mark.parametrize("shape", ALL_SHAPES)
def test_a_second_run_changes_nothing_and_removal_gives_back_every_byte(
    project, user_home, shape, app, has_receipts
):
    before = snapshot(make(project, ALL_SHAPES[shape], app))
    init(project)
    after = snapshot(project)
    assert all(
        after[name] == state for name, state in before.items() if not name.startswith(("babel.", ".babelrc"))
    )
    init(project)
    assert snapshot(project) == after
    if not has_receipts:
        shutil.rmtree(user_home)
    init(project, remove=True)
    assert snapshot(project) == before
