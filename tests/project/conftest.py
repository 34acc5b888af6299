import pytest

from tests.project.projects import bare_app, isolate, write


@pytest.fixture(autouse=True)
def user_home(tmp_path, monkeypatch):
    return isolate(monkeypatch, tmp_path / "home")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "내 프로젝트 (1)"
    folder.mkdir()
    return folder


@pytest.fixture
def bare(project):
    return write(project, bare_app())
