import base64
import random

import pytest

from rnmcp_cli.commands.budget import MAX_REPLY_TOKENS, fit
from tests.support.tokens import count_tokens

rng = random.Random(1)
COSTLY = {
    "base64": base64.encodebytes(rng.randbytes(60_000)).decode(),
    "syllables": "\n".join(
        "".join(chr(rng.randrange(0xAC00, 0xD7A4)) for _ in range(40)) for _ in range(900)
    ),
    "punctuation": "\n".join("".join(rng.choices("{}[]|~^`;\\aZ9 ", k=60)) for _ in range(900)),
    "one line": "".join(chr(rng.randrange(0x1F300, 0x1F600)) for _ in range(50_000)),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_the_costliest_text_is_cut_to_the_limit_and_says_so(kind):
    cut = fit(COSTLY[kind], "ask for a part")
    assert 1_000 < count_tokens(cut) <= MAX_REPLY_TOKENS
    assert cut.splitlines()[-1].startswith("… cut: ") and cut.endswith("To see the rest, ask for a part.")


def test_what_fits_is_untouched():
    text = "a line of words\n" * 600
    assert fit(text, "") == text
