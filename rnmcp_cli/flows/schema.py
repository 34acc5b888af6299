"""The JSON Schema of a flow, made from the registry: `python -m rnmcp_cli.flows.schema FILE`."""

import json
import sys
from pathlib import Path

from rnmcp_cli.commands.parameters import Parameter
from rnmcp_cli.commands.registry import Command, all_commands
from rnmcp_cli.flows.foreign import PLATFORM
from rnmcp_cli.flows.model import VERSION
from rnmcp_cli.flows.reading import TIMEOUT, TIMES
from rnmcp_cli.link.protocol import Json

# An editor reads `007` as a number and `true` as a boolean, where a flow takes the text.
_TEXT: Json = {"type": ["string", "number", "boolean"]}
_VARIABLE: Json = {"$ref": "#/definitions/variable"}
_STEPS: Json = {"type": "array", "items": {"$ref": "#/definitions/step"}}
_SOME_STEPS: Json = {**_STEPS, "minItems": 1}
_VARIABLES: Json = {"type": "object", "additionalProperties": _TEXT}


def flow_schema() -> Json:
    commands = [command for command in all_commands() if command.name != "run_flow"]
    steps = {command.name: _command(command) for command in commands} | _own_steps()
    bare = [
        command.name for command in commands if not any(each.required for each in command.parameters.values())
    ]
    parts = {
        "version": {"const": VERSION, "description": "Of the file format."},
        "name": _TEXT,
        "description": _TEXT,
        "variables": _VARIABLES,
        "timeout_ms": {
            **_value(TIMEOUT),
            "description": "How long a step waits for its target or condition.",
        },
        "setup": _STEPS,
        "steps": _SOME_STEPS,
        "teardown": _STEPS,
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "rnmcp flow",
        **_object(parts, "steps"),
        "patternProperties": {"^x-": {"description": "A place for YAML anchors."}},
        "definitions": {
            "variable": {"type": "string", "pattern": r"\$\{"},
            "step": {"anyOf": [{**_object(steps), "minProperties": 1, "maxProperties": 1}, {"enum": bare}]},
        },
    }


def _own_steps() -> Json:
    loop = _object({"times": _value(TIMES), "steps": _SOME_STEPS}, "times", "steps")
    test = {"platform": _value(PLATFORM), "visible": _TEXT, "timeout_ms": _value(TIMEOUT)}
    include = {
        "description": "Run another flow file, with its setup and teardown.",
        "anyOf": [{"type": "string"}, _object({"path": {"type": "string"}, "variables": _VARIABLES}, "path")],
    }
    return {
        "repeat": {"description": "Run the steps this many times.", **loop},
        "retry": {"description": "If a step fails, run the steps again, up to this many more times.", **loop},
        "if": {
            "description": "Run the steps on one platform, or where an element is visible.",
            **_object({**test, "steps": _SOME_STEPS, "else": _STEPS}),
            "allOf": [_one_of_the_keys("platform", "visible"), _one_of_the_keys("steps", "else")],
        },
        "include": include,
        "run_flow": include,
        "sent": {
            "description": "Wait for a request, since the last action, whose JSON or form has these fields.",
            **_object({"request": _TEXT, "body": {"type": ["object", "string"]}}, "request", "body"),
        },
    }


def _command(command: Command) -> Json:
    parameters = command.parameters
    required = [name for name, each in parameters.items() if each.required]
    positionals = [*parameters.values()][:-1][: command.positionals]
    forms = [_object({name: _value(each) for name, each in parameters.items()}, *required)]
    if not required:
        forms.append({"type": "null"})
    if positionals and {*required} <= {positionals[0].name}:
        forms.append(_value(positionals[0]))
    if len(positionals) > 1:
        sizes = {"minItems": len(required), "maxItems": len(positionals)}
        forms.append({"type": "array", "items": [*map(_value, positionals)], **sizes})
    return {"description": command.summary, "anyOf": forms}


def _value(parameter: Parameter) -> Json:
    schema = parameter.json_schema()
    described = {"description": schema.pop("description")} if parameter.help else {}
    if parameter.kind is object or parameter.name == "body":
        return described
    if parameter.kind is str and not parameter.choices:
        return {**described, **_TEXT}
    if parameter.kind in (int, float):
        schema |= {"minimum": parameter.range.least, "maximum": parameter.range.most}
    return {
        **described,
        "anyOf": [schema, {"type": "string"} if parameter.kind in (dict, list) else _VARIABLE],
    }


def _object(properties: Json, *required: str) -> Json:
    needs = {"required": [*required]} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _one_of_the_keys(*keys: str) -> Json:
    return {"anyOf": [{"required": [key]} for key in keys]}


def schema_text() -> str:
    return json.dumps(flow_schema(), indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(schema_text(), encoding="utf-8", newline="\n")
