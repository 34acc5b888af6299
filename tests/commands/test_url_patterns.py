import json
import shutil
import subprocess

import pytest

from rnmcp_cli.commands.traffic.url_patterns import regex_of, url_matcher
from rnmcp_cli.errors import UsageError

CASES = [
    ("/users", "https://a.test/users/7?x=1", True),
    ("/users/", "https://a.test/users", False),
    ("a.test", "https://abtest/", False),
    ("search?q=a+b (c)", "https://a.test/search?q=a+b (c)", True),
    ("*", "https://a.test/", True),
    ("/posts/*/like", "https://a.test/posts/3/like", True),
    ("/posts/*/like", "https://a.test/posts/3/like?undo=1", True),
    ("/posts/*/like", "https://a.test/posts/3/likes", False),
    ("**/api/**", "https://a.test/api/v1/x", True),
    ("*.png", "https://a.test/a.png.txt", False),
    ("/v*1/*", "https://a.test/v01/x", True),
    ("*a" * 40 + "*b", "https://" + "a" * 3000, False),
    (r"re:/users/\d+$", "https://a.test/users/12", True),
    (r"re:/users/\d+$", "https://a.test/users/me", False),
]


@pytest.mark.parametrize(("pattern", "url", "matches"), CASES, ids=range(len(CASES)))
def test_a_pattern_is_a_substring_a_glob_or_a_regex(pattern, url, matches):
    assert url_matcher(pattern)(url) is matches


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_javascript_reads_each_pattern_alike():
    pairs = json.dumps([[regex_of(pattern), url] for pattern, url, _ in CASES])
    script = f"console.log(JSON.stringify({pairs}.map(([regex, url]) => RegExp(regex).test(url))))"
    found = subprocess.run(["node", "-e", script], capture_output=True, check=True).stdout
    assert json.loads(found) == [matches for _, _, matches in CASES]


def test_a_url_matches_as_it_reads_when_decoded():
    assert url_matcher("q=소금빵")("https://a.test/?q=%EC%86%8C%EA%B8%88%EB%B9%B5")


@pytest.mark.parametrize(
    ("pattern", "says"),
    [("re:(", "not a regular expression"), ("x" * 2001, "2,000"), ("*a" * 51, "50 stars")],
)
def test_a_bad_pattern_is_refused(pattern, says):
    with pytest.raises(UsageError, match=says):
        regex_of(pattern)
