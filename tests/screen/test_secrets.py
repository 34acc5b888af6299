import json
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.screen.secrets import MASK, MAX_KNOWN, SECURE_FIELD, Secrets, is_secret_name

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)
SECRET_NAMES = [
    "password",
    "newPassword2",
    "password_confirmation",
    "accessToken",
    "X-API-Key",
    "client_secret",
    "pin",
]


@pytest.mark.parametrize(
    "name", [*SECRET_NAMES, "Authorization", "Set-Cookie", "JWT", "refreshtoken", "sessionId"]
)
def test_names_of_secrets(name):
    assert is_secret_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "passwordError",
        "tokenType",
        "token_expires_at",
        "author",
        "key",
        "passenger",
        "shipping",
        "spinner",
        "forgot-password-email-input",
        "tokenAmount",
    ],
)
def test_names_of_other_things(name):
    assert not is_secret_name(name)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/login?user=a&token=abc123&x=1", f"/login?user=a&token={MASK}&x=1"),
        ('{"password": "a \\"b\\" c", "n": 1}', f'{{"password": "{MASK}", "n": 1}}'),
        ('"{\\"token\\":\\"abc\\"}"', f'"{{\\"token\\":\\"{MASK}\\"}}"'),
        ("Cookie: a=1; b=2\nHost: x", f"Cookie: {MASK}\nHost: x"),
        ("sent Bearer abcdefgh123", f"sent Bearer {MASK}"),
        ("got eyJhbGciOi.eyJzdWIi.c2ln today", f"got {MASK} today"),
        ("postgres://me:hunter2@db/app", f"postgres://me:{MASK}@db/app"),
        ("Password: too short", "Password: too short"),
        ("Basic information", "Basic information"),
        ("token: null", "token: null"),
    ],
)
def test_secrets_are_known_by_their_shape(text, shown):
    assert Secrets().mask(text) == shown
    assert Secrets(enabled=False).mask(text) == text


@quick
@given(st.sampled_from(SECRET_NAMES), st.text(min_size=1), st.sampled_from([json.dumps, urlencode]))
def test_a_named_value_never_shows(name, filler, write):
    assert "Zq9" not in Secrets().mask(write({"a": filler, name: f"{filler}Zq9{filler}", "z": 1}))


@quick
@given(st.text(min_size=1, max_size=20), st.text(max_size=20), st.data())
def test_a_known_value_never_shows_whole_or_cut(filler, around, data):
    secret, secrets = f"Zq9!{filler}Xw8?", Secrets()
    secrets.learn(SECURE_FIELD, secret)
    for spelling in (secret, json.dumps(secret), quote(secret)):
        assert "Zq9" not in secrets.mask(around + spelling + around)
    cut = data.draw(st.integers(4, len(secret)))
    assert "Zq9" not in secrets.mask(around + secret[:cut], was_cut=True)
    assert "Xw8" not in secrets.mask_part(secret[-cut:] + around)


def test_an_ordinary_word_under_a_secrets_name_is_masked_only_there():
    secrets = Secrets()
    for name, value in [("pin", "Home"), ("token", "USDC"), ("otp", "482913"), ("password", "sunshine")]:
        secrets.learn(name, value)
        assert secrets.mask_named(name, value) == MASK
    assert secrets.mask("Home USDC 482913 sunshine") == f"Home USDC {MASK} {MASK}"


@pytest.mark.timeout(20)
@pytest.mark.parametrize("unit", ["token=", 'password:"', "a", "://a:", "eyJ", "Basic A", 'pin=\\"\\'])
def test_time_grows_with_the_text_and_no_faster(unit):
    assert Secrets().mask(unit * 100_000)


def test_a_typed_password_outlasts_other_secrets_and_other_names():
    secrets = Secrets()
    secrets.learn(SECURE_FIELD, "c0rrect horse")
    secrets.learn("password", "c0rrect horse")
    for page in range(MAX_KNOWN + 1):
        secrets.learn("nextPageToken", f"page-{page}")
    assert secrets.mask("got c0rrect horse") == f"got {MASK}"
    assert secrets.is_partly_typed("c0rrect ho")


def test_a_key_shows_no_secret_but_stays_a_name():
    secrets = Secrets()
    secrets.learn("token", "demo-token-5f2c")
    secrets.learn(SECURE_FIELD, "password")
    keys = ["me/demo-token-5f2c", "demo-token-5f2c", "password", "passwordError"]
    assert [*map(secrets.mask_key, keys)] == [f"me/{MASK}", MASK, "password", "passwordError"]
