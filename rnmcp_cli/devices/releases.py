"""Version numbers, as programs and packages print them."""

import re


def release_of(version: str) -> tuple[int, ...]:
    """`v22.1.0` is (22, 1, 0), and a text with no number is ()."""
    return tuple(int(number) for number in re.findall(r"\d{1,9}", version))
