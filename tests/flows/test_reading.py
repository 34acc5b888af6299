import asyncio
import json

import pytest

from rnmcp_cli.flows.discovery import find_flows
from rnmcp_cli.flows.document import FlowError
from rnmcp_cli.flows.reading import read_steps

CLEAN = """\
name: 로그인
steps:
  - type_text: {target: "#email", text: 007}
  - evaluate: |
      const one = 1;
      one
  - tap:
      target: "#save"
      hold_ms: 600
"""


def calls(flow):
    return [(step.command, step.arguments) for step in flow.steps]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "---\n# a note\n" + CLEAN.replace("600", "600 #long") + "...\n",
        CLEAN.replace("steps", "Steps").replace("tap:", "Tap:").replace("hold_ms", "hold-ms"),
        CLEAN.replace('{target: "#email", text: 007}', '["#email", 007]'),
        "x-save: &save {target: '#save'}\n" + CLEAN.replace('target: "#save"', "<<: *save"),
        "version: 1\n" + CLEAN + "teardown:\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, content):
    flow = read(content.encode())
    assert flow.name == "로그인"
    assert calls(flow) == [
        ("type_text", {"target": "#email", "text": "007"}),
        ("evaluate", {"code": "const one = 1;\none\n"}),
        ("tap", {"target": "#save", "hold_ms": 600}),
    ]


@pytest.mark.parametrize(
    "text", ["no", "on", "007", "1.10", "1e3", "0x1F", "12:30", "2027-01-03", "null", "~", "True", "+82"]
)
def test_a_text_argument_is_what_was_written(read, text):
    flow = read(f"steps:\n- type_text:\n    target: Field\n    text: {text}\n- expect:\n    text: {text}")
    assert [arguments["text"] for _, arguments in calls(flow)] == [text, text]


def test_free_form_values_are_typed_as_in_json(read):
    flow = read("""
        steps:
          - navigate: {to: Detail, params: {id: 3, zip: 007, country: no, on: True, none: null, s: "3"}}
          - network_mock: {url: /a, body: {day: 2027-01-03, price: 1.5}}
          - expect: {target: Form, state: version, value: 1.10}
    """)
    [navigate, mock, expect] = (arguments for _, arguments in calls(flow))
    assert navigate["params"] == {"id": 3, "zip": "007", "country": "no", "on": True, "none": None, "s": "3"}
    assert json.loads(mock["body"]) == {"day": "2027-01-03", "price": 1.5}
    assert expect["value"] == "1.10"


@pytest.mark.parametrize(
    ("step", "says"),
    [
        ("tap: #save", "start of a comment"),
        ("swipe: #feed", "start of a comment"),
        ("tap: View #save", "start of a comment"),
        ("expect: {target: #save}", "start of a comment"),
        ("expect: {text: Order #42\n    }", "start of a comment"),
        ("tapp: Save", "Did you mean tap?"),
        ("tap: {targt: Save}", "Did you mean target?"),
        ("tap:", "tap needs target"),
        ("tap: [title='Save']", "target must be text"),
        ("tap: {target: Save, count: many}", "count should be a valid integer"),
        ("tap: 'Text[['", "Bad selector at column"),
        ("tap: e7", "is a ref"),
        ("tap Save", "A step is one command"),
        ("tap: *Save", "as an alias"),
        ("expect: {text: !important }", "as a tag"),
        ("expect: {text: '${NOT_SET_ANYWHERE}'}", "The variable NOT_SET_ANYWHERE is not set"),
        ("expect: {text: a, text: b}", "given twice"),
        ("expect: {count: 3}", "count needs a target"),
        ("network_mock: {url: /a}", "Say what the rule does"),
        ("device: [rotate, sideways]", "`device rotate` takes"),
        ("wait: 500", "`expect` does all waiting"),
        ("include: gone.yaml", "There is no file gone.yaml"),
        ("repeat: {times: 2}", "repeat needs steps"),
        ("if: {steps: [status]}", "if needs platform or visible"),
        ("sent: {request: /a, body: {}}", "names no field"),
        ("expect: {text: \x07}", "control character"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_line(refusal, step, says):
    problem = refusal(f"name: a\nsteps:\n  - status\n  - {step}\n  - status\n")
    assert problem.startswith("flow.yaml:4: ") and says in problem


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("", "flow.yaml:1: steps is empty"),
        ("name: a\nstep: [status]", "flow.yaml:2: A flow has no 'step'. Did you mean steps?"),
        ("version: 2\nnovelty: 1\nsteps: [status]", "flow.yaml:1: This rnmcp reads flows of version 1"),
        ("steps:\n\t- status", "flow.yaml:2: YAML is indented with plain spaces"),
        ("name:\xa0a\nsteps: [status]", "flow.yaml:1: This line has a no-break"),
        ("```yaml\nsteps: [status]\n```", "flow.yaml:1: Remove the ``` lines"),
        ("steps: [status]\n---\nsteps: [status]", "flow.yaml:3: A second YAML document"),
        ("steps:\n- expect:\n  text: Saved", "flow.yaml:3: 'text' stands beside 'expect'"),
        ("steps: [status]".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_file_that_is_no_flow_says_why(refusal, content, says):
    assert says in refusal(content)


def test_every_mistake_is_listed_wherever_it_is(refusal, write):
    write("steps:\n- tapp: A", "parts/part.yaml")
    problem = refusal("""
        steps:
          - if: {platform: android, steps: [{include: parts/part.yaml}]}
        teardown:
          - expct: A
    """)
    assert [line.partition(": ")[0] for line in problem.split("\n")] == ["parts/part.yaml:2", "flow.yaml:4"]


def test_a_mistake_quotes_no_password(refusal):
    assert "hunter2" not in refusal('steps:\n- type_text: {target: "#password", text: "hunter2}')


def test_variables_come_from_the_caller_then_the_file_then_the_environment(read, write, monkeypatch):
    for name, value in {"A": "env", "B": "env", "C": "x: #y\n", "EMPTY": ""}.items():
        monkeypatch.setenv(name, value)
    write("variables: {B: part, D: part, E: part}\nsteps:\n- evaluate: ${B} ${D} ${E}", "part.yaml")
    flow = read(
        """
        variables: {A: file, B: file, N: 007, BOTH: "${A}+${B}"}
        steps:
          - evaluate: ${BOTH} ${C} ${N} ${EMPTY:-default} $${A} ${a + b}
          - include: {path: part.yaml, variables: {D: passed}}
        """,
        A="caller",
    )
    assert flow.steps[0].arguments["code"] == "caller+file x: #y\n 007 default ${A} ${a + b}"
    assert flow.steps[1].steps[0].arguments["code"] == "file passed part"


def test_paths_start_at_the_file_that_names_them(read, write, tmp_path):
    write("steps:\n- take_screenshot: {baseline: shots/a.png}", "parts/part.yaml")
    [include] = read("steps:\n- include: parts\\part.yaml").steps
    assert include.steps[0].arguments["baseline"] == str(tmp_path / "parts/shots/a.png")


def test_an_include_cycle_is_named(refusal, write):
    write("steps:\n- include: ../flow.yaml", "parts/b.yaml")
    problem = refusal("steps:\n- include: parts/b.yaml")
    assert problem == "parts/b.yaml:2: The includes form a cycle: flow.yaml → b.yaml → flow.yaml."


ALIASES = "x-0: &a0 [x]\n" + "".join(f"x-{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
VARIABLES = "variables:\n  V0: xxxxxxxx\n" + "".join(f"  V{n + 1}: {f'${{V{n}}}' * 9}\n" for n in range(30))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (ALIASES + "steps: *a30", "With each alias written out"),
        ("steps: &a [*a]", "as an alias"),
        (VARIABLES + "steps: [status]", "over 16,000,000 characters"),
        ("steps: " + "[" * 200 + "]" * 200, "nested more than 100 deep"),
        (
            "steps: [{repeat: {times: 999, steps: [{repeat: {times: 999, steps: [status]}}]}}]",
            "100,000 steps",
        ),
        ("steps: [{include: 0.yaml}]", "10,000 steps"),
        ("#" * 5_000_000, "over 4 MB"),
    ],
    ids=["aliases", "own alias", "variables", "depth", "repeats", "includes", "size"],
)
def test_an_explosion_is_refused(refusal, write, content, says):
    for number in range(20):
        write("steps:\n" + f"- include: {number + 1}.yaml\n" * 9, f"{number}.yaml")
    write("steps: [status]", "20.yaml")
    assert says in refusal(content)


def test_steps_in_a_call_may_use_refs_and_are_named_by_number(tmp_path):
    steps = [{"tap": "e7"}, {"expect": {"text": 7, "target": None}}, "describe_ui"]
    flow = asyncio.run(read_steps(steps, tmp_path, {}))
    assert calls(flow) == [("tap", {"target": "e7"}), ("expect", {"text": "7"}), ("describe_ui", {})]
    with pytest.raises(FlowError, match=r"^step 4: There is no step 'click'"):
        asyncio.run(read_steps([*steps, {"click": "e7"}], tmp_path, {}))


def test_a_folder_is_searched_but_parts_are_no_tests(write, tmp_path):
    write(
        "steps: [{include: {path: parts/part.yaml, variables: {WHO: me}}}, {include: b.YML}]", "flows/a.yaml"
    )
    write("steps: [{evaluate: '${WHO}'}]", "flows/parts/part.yaml")
    for name in ("b.YML", "cart/c.yaml", "_draft.yaml", ".hidden/d.yaml", "node_modules/e.yaml", "notes.txt"):
        write("steps: [status]", f"flows/{name}")
    found = asyncio.run(find_flows([tmp_path / "flows", tmp_path / "flows/a.yaml"], {}))
    assert [flow.shown_file for flow in found] == ["flows/a.yaml", "flows/b.YML", "flows/cart/c.yaml"]


@pytest.mark.parametrize(
    ("step", "says"),
    [
        ("assertVisble: {selector: A}", "Did you mean assertVisible?"),
        ("assertNotVisible: {selector: 'Text:text(\"a'}", "never closed"),
        ("assertCount: {selector: A}", "needs count, minCount or maxCount"),
        ("swipe: {selector: A, direction: up, distance: far}", "distance is a number"),
        ("mockNetwork: {urlPattern: '(', isRegex: true}", "not a regular expression"),
        ("tap: {selector: #save}", "start of a comment"),
    ],
)
def test_a_file_of_react_native_mcp_is_checked_as_well(refusal, step, says):
    problem = refusal(f"name: a\nconfig: {{platform: ios}}\nsteps:\n  - {step}\n")
    assert problem.startswith("flow.yaml:4: ") and says in problem
