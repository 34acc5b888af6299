"""What a `url` argument means, as one regular expression that Python and the app read alike."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from rnmcp_cli.errors import UsageError
from rnmcp_cli.screen.quoting import quote

REGEX_PREFIX = "re:"
MAX_PATTERN_CHARS = 2_000
MAX_STARS = 50


def regex_of(pattern: str) -> str:
    """A substring; with `*`, a glob that reaches the end of the URL or of its path; after `re:`, a regex."""
    if len(pattern) > MAX_PATTERN_CHARS:
        raise UsageError(
            f"url is over the limit of {MAX_PATTERN_CHARS:,} characters. A part of it is enough."
        )
    if pattern.startswith(REGEX_PREFIX):
        regex = pattern.removeprefix(REGEX_PREFIX)
        try:
            re.compile(regex)
        except (re.error, OverflowError, RecursionError) as error:
            raise UsageError(f"url {quote(pattern, 100)} is not a regular expression: {error}.") from error
        return regex
    *earlier, last = map(re.escape, re.split(r"\*+", pattern.strip()))
    if not earlier:
        return last
    if len(earlier) > MAX_STARS:
        raise UsageError(f"url is over the limit of {MAX_STARS} stars.")
    # A lookahead is never tried again, so many stars take no more time than one.
    firsts = "".join(f"(?=(.*?{part}))(?:\\{number})" for number, part in enumerate(earlier, 1))
    return f"^{firsts}.*{last}(?:[?#]|$)"


def url_matcher(pattern: str) -> Callable[[str], bool]:
    regex = re.compile(regex_of(pattern))
    return lambda url: bool(regex.search(url) or regex.search(unquote(url)))
