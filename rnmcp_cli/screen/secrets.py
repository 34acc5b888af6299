"""Masking secrets: by the name that they go under, by their shape, and by values already seen."""

import json
import re
from functools import lru_cache
from urllib.parse import quote, quote_plus

MASK = "•••"
# The name under which the runtime reports what a field for a password, a card or a code holds.
SECURE_FIELD = "secureTextEntry"

# A shorter value would be found all over ordinary text. It is still masked under its own name.
MIN_KNOWN_LENGTH = 4
# A card's security code, or the start of a password, is masked where it is a whole value.
SHORT_LENGTH = 3
MAX_KNOWN = 1_000
MAX_TYPED = 200

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_WORDS = re.compile(
    r"\b(?:\w*(?:password|passwd|passphrase|passcode|token|secret|cookie|credential)s?|pass|pwd?|jwt|bearer"
    r"|authorization|otp|pin|cvv|cvc|ssn|csrf|xsrf|signature|mnemonic|card number|session ?id|sid"
    r"|(?:api|access|private|auth|client|session|encryption|subscription) ?key)\b"
)
# Names that end like this are about a secret without being one: passwordError, tokenType.
_ABOUT_A_SECRET = re.compile(
    r" (?:errors?|label|placeholder|hint|title|message|type|length|count|visible|valid|strength|status|state"
    r"|expiry|expiration|expires|at|in|url|uri|endpoint|ref|style|color|icon|name|rules?|screen|modal"
    r"|email|search|amount)(?: input| field)?$"
)
# Its members are named after fields, and say something about them: errors.password.
_HOLDS_WORDING = re.compile(r"(?i)(?:errors?|labels|placeholders|translations?)$")
# What a translation file or a form has under such a name: "Password", "Forgot your password?".
_WORDING = re.compile(r"Password|(?=[A-Z].* )(?=.*\b[Pp]asswords?\b)[\w ,.'?!-]+")
_CARD_NUMBER = re.compile(r"(?:\d[ -]?){12,19}")
_SHAPES = re.compile(
    r"(?<=\b[Bb]earer )[\w.~+/=-]{8,}"
    r"|(?<=\bBasic )(?=[A-Za-z]*[\d+/=]|[A-Z]?[a-z]+[A-Z])[A-Za-z\d+/]{8,}=*"
    r"|(?<![\w-])eyJ[\w-]{6,}\.[\w-]{2,}(?:\.[\w-]*)?"
)
_URL_PASSWORD = re.compile(r"(://[^\s/:@]{0,200}:)[^\s/@]{1,200}(?=@)")
# `name=`, `"name": ` and the like, also in JSON that is itself inside a JSON string or a URL.
_NAMED = re.compile(r"""(?<![\w-])([A-Za-z_][\w-]{1,63})(\\?["']|\]|%5D)?[ \t]{0,8}(:|=|%3D)[ \t]{0,8}""")
_VALUE = re.compile(
    r"""\\"(?P<escaped>(?:[^\\]|\\[^"])*)|"(?P<double>(?:[^"\\]|\\.)*)|'(?P<single>(?:[^'\\]|\\.)*)"""
    r"""|(?P<bare>(?:(?:Bearer|Basic) )?[^\s&;,"'<>(){}\[\]]+)"""
)
_REST_OF_LINE = re.compile(r"""(?P<bare>[^\s"'\\{\[][^\n"]*)""")
_LEFT_BY_URL_ENCODERS = ("", "/", "!*'()", "!*'();/?:@&=+$,#")
_LOOKS_MADE_UP = re.compile(r"\D*\d.*|(?=.*[_=+/.-]).{8,}|\S{20,}", re.DOTALL)
_NO_SECRET = {"", "null", "undefined", "true", "false", MASK}


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    words = " ".join(_WORD.findall(name[:200])).lower()
    return bool(_SECRET_WORDS.search(words)) and not _ABOUT_A_SECRET.search(words)


class Secrets:
    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        # Each spelling of a secret -> the name that it was seen under.
        self._known: dict[str, str] = {}
        self._longest_first: list[str] = []
        # The spellings of what secure fields held. No number of other secrets pushes these out.
        self._typed: dict[str, None] = {}
        self._short: set[str] = set()

    def learn(self, name: str, value: str) -> None:
        """From now on `value` is masked wherever it appears, if `name` is that of a secret."""
        if name != SECURE_FIELD and not is_secret_name(name):
            return
        if name != SECURE_FIELD and _WORDING.fullmatch(value):
            return
        if len(value) == SHORT_LENGTH and (name == SECURE_FIELD or value.isdecimal()):
            self._short.add(value)
        parts = [value, re.sub(r"(?i)^(?:bearer|basic|token) ", "", value)]
        if "cookie" in name.lower():
            # Short cookie values are settings such as a language.
            parts += re.findall(
                r"(?i)(?:^|[;,] ?)(?!path|domain|expires|samesite)[^=;,]+=([^;,]{12,})", value
            )
        is_chosen_by_a_person = name == SECURE_FIELD or re.search("(?i)pass|pw|mnemonic", name)
        for part in parts:
            # A map's `pin: "Home"` or a wallet's `token: "USDC"` must not blank that word on every screen.
            is_distinct = is_chosen_by_a_person or _LOOKS_MADE_UP.fullmatch(part)
            if is_distinct and len(part) >= MIN_KNOWN_LENGTH and part not in _NO_SECRET:
                self._known.update(dict.fromkeys(_spellings(part), name))
                self._typed.update(dict.fromkeys(_spellings(part) if name == SECURE_FIELD else ()))
        self._typed = dict.fromkeys(list(self._typed)[-MAX_TYPED:])
        for oldest in [each for each in self._known if each not in self._typed][:-MAX_KNOWN]:
            del self._known[oldest]
        self._longest_first = sorted(self._known, key=len, reverse=True)

    def name_of(self, value: str) -> str | None:
        """The name that a known secret was seen under."""
        return self._known.get(value)

    def hides(self, name: str, holder: str = "") -> bool:
        """`holder` is the name of the object that has this member."""
        return self.enabled and is_secret_name(name) and not _HOLDS_WORDING.search(holder)

    def hides_path(self, names: list[str]) -> bool:
        return any(map(self.hides, names, ["", *names]))

    def mask_named(self, name: str, value: str) -> str:
        """For a header, a parameter or a field, whose name is at hand."""
        return MASK if value and self.hides(name) else self.mask(value)

    def mask_key(self, key: str) -> str:
        """A query's key may hold a token, but a password such as "password" is no reason to hide a name."""
        is_name = key.isidentifier() and (key not in self._known or self.hides(key))
        return key if is_name else self.mask(key)

    def mask_secure(self, value: str) -> str:
        """For what a secureTextEntry field holds."""
        return MASK if value and self.enabled else value

    def mask(self, text: str, *, was_cut: bool = False) -> str:
        """For any text from the app. Mask first, shorten after; `was_cut` is for when the app did."""
        if not self.enabled or len(text) < MIN_KNOWN_LENGTH:
            return text
        for secret in self._longest_first:
            if len(secret) <= len(text):
                text = text.replace(secret, MASK)
        if was_cut:
            text = _mask_cut_end(text, self._longest_first)
        text = _SHAPES.sub(MASK, text)
        if "://" in text:
            text = _URL_PASSWORD.sub(rf"\1{MASK}", text)
        return _mask_named_values(text)

    def mask_part(self, part: str) -> str:
        """For a slice of a string, which may begin or end inside a secret."""
        if not self.enabled or not part:
            return part
        if any(part in secret for secret in self._known):
            return MASK
        reversed_secrets = [secret[::-1] for secret in self._longest_first]
        return _mask_cut_end(self.mask(part, was_cut=True)[::-1], reversed_secrets)[::-1]

    def is_partly_typed(self, text: str) -> bool:
        """State that follows a password field holds each beginning of the password in turn."""
        if not self.enabled or len(text) < MIN_KNOWN_LENGTH:
            return self.enabled and text in self._short
        return any(typed.startswith(text) for typed in self._typed)


def _mask_cut_end(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        start = text.find(secret[:MIN_KNOWN_LENGTH], max(0, len(text) - len(secret)))
        while start >= 0:
            if secret.startswith(text[start:]):
                return text[:start] + MASK
            start = text.find(secret[:MIN_KNOWN_LENGTH], start + 1)
    return text


def _spellings(secret: str) -> set[str]:
    in_json = (json.dumps(secret, ensure_ascii=only_ascii)[1:-1] for only_ascii in (True, False))
    in_urls = (quote(secret, safe=safe, errors="replace") for safe in _LEFT_BY_URL_ENCODERS)
    spellings = {secret, *in_json, *in_urls, quote_plus(secret, errors="replace")}
    if _CARD_NUMBER.fullmatch(secret):
        # A field shows it in groups, and a request sends it whole.
        groups = re.findall(r"\d{1,4}", re.sub(r"\D", "", secret))
        spellings |= {gap.join(groups) for gap in ("", " ", "-")}
    return spellings


def _mask_named_values(text: str) -> str:
    pieces: list[str] = []
    done = 0
    for named in _NAMED.finditer(text):
        if named.start() < done or not is_secret_name(named[1]):
            continue
        is_header = named[3] == ":" and named[1].lower().endswith(("cookie", "authorization"))
        value = (is_header and _REST_OF_LINE.match(text, named.end())) or _VALUE.match(text, named.end())
        if not value or not value.lastgroup or value[value.lastgroup] in _NO_SECRET:
            continue
        # "Password: too short" is a sentence, where "password: hunter2" is not.
        is_prose = named[3] == ":" and not named[2] and value.lastgroup == "bare" and not is_header
        if is_prose and re.match(r"[^\W\d_]+ [^\W\d_]", text[named.end() : named.end() + 40]):
            continue
        pieces += [text[done : value.start(value.lastgroup)], MASK]
        done = value.end(value.lastgroup)
    return "".join([*pieces, text[done:]])
