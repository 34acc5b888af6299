from bench.report import MARKER, PAGE, Report, faster, within


def test_a_target_is_judged_by_its_ratio():
    assert faster("read", 5, 50, 10).is_met
    assert not faster("read", 5.1, 50, 10).is_met
    assert faster("read", 6, 2, 10).result == "3.0× slower"
    assert within("commit", 1.25, 1, 1.25).is_met
    assert not within("commit", 1.26, 1, 1.25).is_met


def test_writing_replaces_the_figures_and_keeps_the_method(tmp_path):
    page = tmp_path / "benchmark.md"
    page.write_text(PAGE.read_text())
    for ours in (7, 9):
        Report("Some machine.", [faster("A read", ours, 50, 10)]).write(page)
    method, figures = page.read_text().split(MARKER)
    assert method == PAGE.read_text().split(MARKER)[0]
    assert figures.count("A read") == 1
    assert "| A read | 9 ms | baseline 50 ms | 10× faster | 5.6× faster | **no** |" in figures
