import pytest

from rnmcp_cli.project.app_ids import read_app_ids
from tests.project.projects import write


@pytest.mark.parametrize(
    ("platform", "file", "text"),
    [
        ("android", "android/app/build.gradle", "\ufeffandroid {\r\n\tapplicationId 'com.acme.Shop'\r\n}"),
        ("android", "android/app/build.gradle.kts", 'applicationId = "com.acme.Shop"'),
        ("android", "app.json", '{"expo": {"android": {"package": "com.acme.Shop"}}}'),
        ("ios", "app.config.ts", "export default { ios: { bundleIdentifier: `com.acme.Shop` } }"),
        (
            "ios",
            "ios/Shop.xcodeproj/project.pbxproj",
            'PRODUCT_BUNDLE_IDENTIFIER = "com.acme.$(PRODUCT_NAME:rfc1034identifier)";',
        ),
    ],
)
def test_a_declared_id_and_its_variants(tmp_path, platform, file, text):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(text)
    ids = read_app_ids(tmp_path, platform)
    assert "com.acme.Shop" in ids and "com.acme.Shop.debug" in ids
    assert "com.acme.Shopping" not in ids and "com.acme" not in ids
    # The crash report of a system process has no id.
    assert None not in ids


def test_xcode_makes_a_host_name_of_the_projects_name(tmp_path):
    setting = 'PRODUCT_BUNDLE_IDENTIFIER = "org.example.$(PRODUCT_NAME:rfc1034identifier)";'
    write(tmp_path, {"ios/my_shop.xcodeproj/project.pbxproj": setting})
    assert "org.example.my-shop" in read_app_ids(tmp_path, "ios")


def test_expo_go_counts_only_without_a_native_project(tmp_path):
    (tmp_path / "app.json").write_text('{"expo": {}}')
    assert "host.exp.Exponent" in read_app_ids(tmp_path, "ios")
    (tmp_path / "ios").mkdir()
    assert not read_app_ids(tmp_path, "ios")
