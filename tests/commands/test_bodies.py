import base64
import json

from rnmcp_cli.commands.traffic.bodies import masked_text
from rnmcp_cli.screen.secrets import Secrets


def test_a_body_without_secrets_keeps_its_spelling():
    text = '{ "price": 1.10,\n "name": "\\uac00" }'
    assert masked_text({"text": text}, Secrets()) == text


def test_a_secret_name_covers_all_that_lies_under_it():
    text = json.dumps({"credentials": {"list": ["abc", 1234], "on": True}, "name": "Ann"})
    safe = {"credentials": {"list": ["•••", "•••"], "on": True}, "name": "Ann"}
    assert json.loads(masked_text({"text": text}, Secrets())) == safe
    assert masked_text({"text": text}, Secrets(enabled=False)) == text


def test_cut_encoded_and_deep_bodies_are_masked_as_text():
    assert "hunter" not in masked_text({"text": '{"a": 1, "password": "hunter', "isCut": True}, Secrets())
    encoded = base64.b64encode(b"user=ann&password=hunter22").decode()
    assert masked_text({"base64": encoded}, Secrets()) == "user=ann&password=•••"
    assert "hunter22" not in masked_text(
        {"text": "[" * 50_000 + '{"token":"hunter22"}' + "]" * 50_000}, Secrets()
    )
