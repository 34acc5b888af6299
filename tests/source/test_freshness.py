import hashlib
import os

from rnmcp_cli.source.freshness import changed_files


def stamp(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def test_only_another_content_is_a_change(tmp_path):
    file = tmp_path / "a.js"
    file.write_text("one")
    running = {"a.js": stamp("one"), "deleted.js": stamp("")}
    assert changed_files(tmp_path, running) == {}
    file.write_text("other")
    assert list(changed_files(tmp_path, running)) == ["a.js"]
    file.write_text("one")
    os.utime(file, (1, 1))
    assert changed_files(tmp_path, running) == {}
