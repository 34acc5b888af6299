import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.commands.registry import MODULES, all_commands
from rnmcp_cli.flows import foreign
from rnmcp_cli.flows.reading import KEYS, OWN_STEPS
from rnmcp_cli.flows.schema import flow_schema, schema_text
from rnmcp_cli.frontends.syntax import parse_arguments
from rnmcp_cli.frontends.words import split_line

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "flows.md").read_text(encoding="utf-8")
VALIDATOR = Draft7Validator(flow_schema())


def test_the_published_schema_is_current():
    published = (DOCS / "flow.schema.json").read_text(encoding="utf-8")
    assert published == schema_text(), "run: python3 dev.py reference"
    Draft7Validator.check_schema(json.loads(published))


def test_it_has_every_key_and_step():
    schema = flow_schema()
    assert [*schema["properties"]] == [*KEYS]
    assert {*schema["definitions"]["step"]["anyOf"][0]["properties"]} == {*MODULES, *OWN_STEPS}


def test_each_example_of_each_command_is_a_step_to_the_schema_and_the_reader(read):
    steps = [
        {command.name: command.check(parse_arguments(command, split_line(example)[1:]))}
        for command in all_commands()
        for example in command.examples
        if command.name != "run_flow" and not re.search(r"\b[en]\d+\b", example)
    ]
    VALIDATOR.validate({"steps": steps})
    flow = read(json.dumps({"steps": steps}))
    assert [step.command for step in flow.steps] == [name for step in steps for name in step]


@pytest.mark.parametrize(
    "file", sorted((TEMPLATES / "example/flows").rglob("*.yaml")), ids=lambda file: file.name
)
def test_the_example_flows_fit_it(file):
    VALIDATOR.validate(yaml.safe_load(file.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "step",
    [
        "tapp: A",
        "tap:",
        "tap: {target: A, count: 0}",
        "swipe: {direction: north}",
        "if: {platform: ios}",
        "tap",
    ],
)
def test_it_refuses_what_the_reader_refuses(refusal, step):
    assert refusal(f"steps:\n- {step}")
    assert not VALIDATOR.is_valid(yaml.safe_load(f"steps:\n- {step}"))


def test_the_flows_of_the_guide_are_valid(read, write):
    write("steps: [status]", "parts/log-in.yaml")
    flows = [block for block in re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL) if "runs-on" not in block]
    assert flows
    for flow in flows:
        VALIDATOR.validate(yaml.safe_load(flow))
        assert read(flow, PASSWORD="given").steps


def test_the_guide_names_every_step_of_its_own_and_of_react_native_mcp():
    assert [name for name in (*OWN_STEPS, *foreign.STEP_NAMES) if not re.search(rf"`{name}\b", GUIDE)] == []
