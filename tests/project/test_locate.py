import os
import sys

import pytest

from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.project.locate import find_app, find_apps
from tests.project.projects import bare_app, expo_app, init, snapshot, under, write

LIBRARY = {
    "package.json": {
        "peerDependencies": {"react-native": "*"},
        "devDependencies": {"react-native": "0.86.3"},
    },
    "android/build.gradle": "",
    "ios/Library.m": "",
}
UI_PACKAGE = {"package.json": {"dependencies": {"react-native": "catalog:"}}}
WEB_APP = {"package.json": {"dependencies": {"next": "16", "react-native": "*"}}, "app.json": {}}
NEIGHBOURS = {**under("packages/ui", UI_PACKAGE), **under("apps/web", WEB_APP)}

# The files, then where the app is.
WORKSPACES = {
    "npm": ({"package.json": {"workspaces": ["apps/*", "packages/*"]}}, "apps/mobile"),
    "yarn, with ./": ({"package.json": {"workspaces": ["./apps/*", "./packages/*/"]}}, "apps/mobile"),
    "object form, two levels": (
        {"package.json": {"workspaces": {"packages": ["suite/*/*"]}, "resolutions": {"react-native": "1"}}},
        "suite/native/app",
    ),
    "bun, with a catalog": (
        {"package.json": {"workspaces": {"catalog": {"expo": "57"}, "packages": ["{apps,packages}/*"]}}},
        "apps/mobile",
    ),
    "pnpm, unquoted": (
        {"pnpm-workspace.yaml": "packages:\n  - apps/*\ncatalog:\n  expo: ^57\nhoistPattern:\n  - x\n"},
        "apps/mobile",
    ),
    "pnpm, packages not first": (
        {"pnpm-workspace.yaml": "\ufeffnodeLinker: hoisted\r\n# ours\r\npackages: ['apps/**']\r\n"},
        "apps/native/mobile",
    ),
    "negation": (
        {
            "pnpm-workspace.yaml": "packages:\n  - 'apps/**'\n  - '!**/fixtures/**'\n",
            **under("apps/tool/fixtures/sample", bare_app()),
        },
        "apps/mobile",
    ),
    "inside another member": (
        {"pnpm-workspace.yaml": "packages: ['**']", **under("src/kit", LIBRARY)},
        "src/kit/examples/mobile",
    ),
    "turborepo": ({"package.json": {"workspaces": ["apps/*"]}, "turbo.json": {}}, "apps/모바일 앱"),
    "lerna": ({"package.json": {}, "lerna.json": {"packages": ["packages/*"]}}, "packages/mobile"),
    "library with an example": (
        {**LIBRARY, "package.json": {**LIBRARY["package.json"], "workspaces": ["example"]}},
        "example",
    ),
    "root that hoists react-native": (
        {"package.json": {"workspaces": ["apps/*"], "devDependencies": {"react-native": "0.86.3"}}},
        "apps/mobile",
    ),
}


@pytest.mark.parametrize("layout", WORKSPACES)
@pytest.mark.parametrize("start", [".", "{app}", "{app}/src", "packages/ui"])
def test_the_app_gets_the_footer_and_the_root_gets_the_client(project, layout, start):
    files, app = WORKSPACES[layout]
    write(project, {**NEIGHBOURS, **files, **under(app, {**bare_app(), "src/App.js": ""})})
    before = snapshot(project)

    init(project / start.format(app=app))

    changed = {name for name, state in snapshot(project).items() if state != before.get(name)}
    assert {name for name in changed if "/.rnmcp/" not in name} == {
        ".cursor",
        ".cursor/mcp.json",
        f"{app}/.rnmcp",
        f"{app}/babel.config.js",
    }


def test_nx_keeps_the_dependencies_at_the_root(project):
    root = {"nx.json": {}, "package.json": {"dependencies": {"react-native": "0.86.3"}}}
    write(
        project, {**root, **under("apps/shop", {"app.json": {}, "metro.config.js": "", "project.json": {}})}
    )
    assert find_apps(project) == [project / "apps/shop"]


@pytest.mark.parametrize("around", [{}, LIBRARY], ids=["plain folder", "library"])
def test_with_no_workspace_the_client_goes_where_init_ran(project, around):
    write(project, {**around, **under("clients/mobile", expo_app())})
    init(project)
    assert (project / ".cursor/mcp.json").is_file()
    assert (project / "clients/mobile/.rnmcp").is_dir()


@pytest.mark.parametrize("package", [LIBRARY, UI_PACKAGE, WEB_APP])
def test_depending_on_react_native_does_not_make_an_app(project, package):
    with pytest.raises(RnmcpError, match="Found no React Native app"):
        init(write(project, package))


@pytest.fixture
def two_apps(project):
    apps = {**under("apps/shop", bare_app()), **under("apps/staff", expo_app())}
    return write(project, {"package.json": {"workspaces": ["apps/*"]}, **apps})


def test_several_apps_are_listed_and_nothing_changes(two_apps):
    before = snapshot(two_apps)
    with pytest.raises(RnmcpError, match=r"--app DIR:\n  apps.shop\n  apps.staff"):
        init(two_apps)
    assert snapshot(two_apps) == before


def test_the_app_that_is_set_up_is_the_one_that_commands_mean(two_apps):
    assert find_app(two_apps) is None
    init(two_apps, app="apps/staff")
    assert find_app(two_apps) == two_apps / "apps/staff"
    assert find_app(two_apps / "apps/shop") == two_apps / "apps/shop"


def test_setting_up_a_second_app_says_that_the_entry_moved(two_apps, capsys):
    init(two_apps, app="apps/staff")
    init(two_apps, app="apps/shop")
    assert f"Cursor's server was for apps{os.sep}staff" in capsys.readouterr().out


def test_a_wrong_app_option_is_named(two_apps):
    with pytest.raises(UsageError, match="not a folder"):
        init(two_apps, app="apps/shoop")
    (two_apps / "docs").mkdir()
    with pytest.raises(RnmcpError, match="docs is not a React Native app"):
        init(two_apps, app="docs")


def test_a_broken_manifest_matters_only_where_it_may_hide_the_app(two_apps):
    write(two_apps, {"apps/staff/package.json": "{ oops"})
    assert find_apps(two_apps) == [two_apps / "apps/shop"]
    write(two_apps, {"apps/shop/package.json": "{ oops"})
    with pytest.raises(RnmcpError, match=r"package\.json is not valid JSON.*line 1"):
        find_apps(two_apps)
    assert find_app(two_apps) is None


def test_the_home_folder_is_not_searched(user_home):
    write(user_home, under("code/shop", bare_app()))
    assert find_apps(user_home) == []


def test_a_large_workspace_is_searched_without_entering_node_modules(project):
    files = {"pnpm-workspace.yaml": "packages: ['**']", **under("apps/shop", bare_app())}
    for number in range(500):
        files |= under(f"packages/p{number}", UI_PACKAGE)
    for folder in (".", "packages/p7", "apps/shop"):
        files |= under(f"{folder}/node_modules/sample", bare_app())
    write(project, files)
    touched, is_watching = [], [True]

    def watch(event, arguments):
        if is_watching and event in ("open", "os.scandir", "os.listdir") and arguments[0]:
            touched.append(str(arguments[0]))

    sys.addaudithook(watch)
    try:
        assert find_apps(project) == [project / "apps/shop"]
    finally:
        is_watching.clear()
    assert len(touched) > 500
    assert [path for path in touched if f"{os.sep}node_modules" in path] == []
