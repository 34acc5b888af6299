import asyncio
import json
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rnmcp_cli.flows.reading import read_steps
from rnmcp_cli.flows.saved_mocks import mocks_for
from rnmcp_cli.flows.stand_ins import Vault
from rnmcp_cli.flows.values import escaped
from rnmcp_cli.flows.writing import flow_text
from rnmcp_cli.screen.secrets import Secrets

JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9.c2lnbmF0dXJl"


def opened(url, text="{}", method="GET", state="done", status=200, **body):
    summary = {"method": method, "url": url, "state": state, "status": status}
    headers = {"Content-Type": "application/json", "Set-Cookie": "sid=0123456789abcdef"}
    return {"summary": summary, "response": {"headers": headers, "body": body or {"text": text}}}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text(st.sampled_from("${}:-#'\"\\ \n\r\t\x00\x85\u2028\ufeff한😀aeno01."))
    | st.sampled_from(["no", "1e3", "null", "True"])
)
def test_any_text_reads_back_as_it_was_saved(text):
    steps = [
        {"type_text": {"target": "A", "text": escaped(text)}},
        {"navigate": {"to": "A", "params": {"a": escaped(text)}}},
    ]
    typing, going = asyncio.run(read_steps(flow_text({"steps": steps}, []), Path(), {})).steps
    assert (typing.arguments["text"], going.arguments["params"]) == (text, {"a": text})


def test_secrets_become_variables_even_where_masking_is_off():
    secrets = Secrets(enabled=False)
    secrets.learn("apiKey", "k-93bd17")
    vault = Vault(secrets)
    assert vault.text("call('k-93bd17', `${x}`, '•••')") == "call('${API_KEY}', `$${x}`, '•••')"
    body = json.dumps({"credentials": {"backup": ["r3c0very"], "code": 4821}, "note": f"use {JWT}", "id": 7})
    assert json.loads(vault.json_text(body, stand_in=True)) == {
        "credentials": {"backup": ["${CREDENTIALS}"], "code": 0},
        "note": "use ${SECRET}",
        "id": 7,
    }
    assert vault.required == ["API_KEY"]
    assert vault.stand_ins["SECRET"].startswith("eyJ") and vault.stand_ins["SECRET"] != JWT


def test_answers_are_replayed_in_their_order_whatever_the_origin():
    requests = [
        opened("http://localhost:8081/posts?page=2&token=abcd1234&at=1767225600", "[2]"),
        opened("http://localhost:8081/posts", state="failed"),
        *[opened("http://localhost:8081/posts", "[]")] * 2,
        opened("http://localhost:8081/posts", "[1]"),
    ]
    rules = mocks_for(requests, Vault(Secrets())).rules
    assert [{name: value for name, value in rule.items() if name != "method"} for rule in rules] == [
        {"url": "*/posts", "status": 200, "body": "[1]"},
        {"url": "*/posts", "times": 2, "status": 200, "body": "[]"},
        {"url": "*/posts", "times": 1, "fail": True},
        {"url": "*/posts?page=2&token=*&at=*", "status": 200, "body": "[2]"},
    ]


def test_two_servers_with_one_path_keep_their_hosts():
    rules = mocks_for(
        [opened("https://a.example/v1"), opened("https://me:pw@b.example/v1")], Vault(Secrets())
    ).rules
    assert [rule["url"] for rule in rules] == ["*//a.example/v1", "*//b.example/v1"]


def test_what_cannot_be_mocked_is_named():
    requests = [
        opened("ws://a.example/live", method="WS"),
        opened("https://a.example/photo", none="binary"),
        opened("https://a.example/all", isCut=True),
    ]
    mocks = mocks_for(requests, Vault(Secrets()))
    assert not mocks.rules
    assert mocks.unmocked == [
        "WS /live: it is a WebSocket",
        "GET /photo: its body is binary",
        "GET /all: its body is over 1 MB",
    ]
