import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from rnmcp_cli.devices.headless import copy_app, packages
from rnmcp_cli.errors import RnmcpError


@pytest.fixture
def source(tmp_path, monkeypatch):
    """An app whose one package is a tarball beside it, so that npm needs no registry."""
    monkeypatch.setattr(packages, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_update_notifier", "false")
    library, app = tmp_path / "package", tmp_path / "app"
    library.mkdir()
    (library / "package.json").write_text(json.dumps({"name": "library", "version": "1.0.0"}))
    tarball = "file:" + shutil.make_archive(tmp_path / "library", "gztar", tmp_path, "package")
    manifest = {"dependencies": {"library": tarball}}
    locked = {"": manifest, "node_modules/library": {"version": "1.0.0", "resolved": tarball}}
    app.mkdir()
    (app / "package.json").write_text(json.dumps(manifest))
    (app / "package-lock.json").write_text(json.dumps({"lockfileVersion": 3, "packages": locked}))
    return app


def test_copies_made_at_once_share_one_install(source, tmp_path):
    with ThreadPoolExecutor() as pool:
        copies = list(pool.map(lambda name: copy_app(source, tmp_path / name), "ab"))
    first, second = (copy / "node_modules/library/package.json" for copy in copies)
    assert first.samefile(second)
    assert len(list((tmp_path / "cache/packages").iterdir())) == 1


def test_a_failed_install_says_why_and_leaves_nothing(source, tmp_path):
    (source / "package-lock.json").write_text("{}")
    with pytest.raises(RnmcpError, match=r"(?s)npm could not install.*npm error"):
        copy_app(source, tmp_path / "copy")
    assert list((tmp_path / "cache/packages").iterdir()) == []
