"""A command's parameters: read from its annotations, described as flat JSON Schema, and checked."""

import json
from dataclasses import dataclass
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic_core import SchemaValidator, ValidationError, core_schema

from rnmcp_cli.errors import UsageError
from rnmcp_cli.link.protocol import Json

_JSON_TYPES: dict[object, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
    list: "array",
    # A schema must name one type, so a value of any type is offered as the text of its JSON.
    object: "string",
}


class Between(NamedTuple):
    """In `Annotated`, the range of a number. Without one, a number may not be negative."""

    least: float
    most: float


@dataclass(frozen=True)
class Parameter:
    name: str
    # str, int, float, bool, dict, list, or object for any JSON value.
    kind: type
    help: str = ""
    required: bool = False
    default: object = None
    choices: tuple[str, ...] = ()
    item_kind: type = str
    range: Between = Between(0, 2**31)  # noqa: RUF009 (immutable)

    def json_schema(self) -> Json:
        schema: Json = {"type": _JSON_TYPES[self.kind]}
        if self.choices:
            schema["enum"] = list(self.choices)
        if self.kind is list:
            schema["items"] = {"type": _JSON_TYPES[self.item_kind]}
        if self.help:
            schema["description"] = self.help
        return schema

    def check(self, value: object) -> Any:
        """Text is converted, since a shell has nothing else and some clients send nothing else."""
        try:
            return self._validator.validate_python(self._reshaped(value))
        except ValidationError as error:
            fault = error.errors(include_url=False)[0]["msg"].removeprefix("Input ").partition(", unable")[0]
            raise UsageError(f"{self.name} {fault}, but is {value!r:.80}.") from error

    def _reshaped(self, value: object) -> object:
        if self.kind is str and isinstance(value, dict | list | bool):
            return json.dumps(value, ensure_ascii=False)
        if not isinstance(value, str):
            return value
        if self.choices:
            return value.lower()
        if self.kind is list and not value.startswith("["):
            return [value]
        if self.kind not in (dict, list):
            return value
        try:
            return json.loads(value)
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{self.name} must be a JSON {_JSON_TYPES[self.kind]}: {error}.") from error

    @cached_property
    def _validator(self) -> SchemaValidator:
        least, most = self.range
        text = core_schema.str_schema(coerce_numbers_to_str=True)
        schemas: dict[type, core_schema.CoreSchema] = {
            str: core_schema.literal_schema(list(self.choices)) if self.choices else text,
            int: core_schema.int_schema(ge=int(least), le=int(most)),
            float: core_schema.float_schema(ge=least, le=most, allow_inf_nan=False),
            bool: core_schema.bool_schema(),
            dict: core_schema.dict_schema(text),
            list: core_schema.list_schema(text if self.item_kind is str else None),
            object: core_schema.any_schema(),
        }
        return SchemaValidator(schemas[self.kind])


def parameter_from(name: str, annotation: Any, required: bool, default: object) -> Parameter:
    """Reads `Annotated[int | None, "what it is for", Between(1, 50)]`; all but the type is optional."""
    details: dict[str, Any] = {}
    while get_origin(annotation) in (Annotated, Union, UnionType):
        annotation, *extras = (part for part in get_args(annotation) if part is not NoneType)
        for extra in extras:
            details.setdefault("range" if isinstance(extra, Between) else "help", extra)
    kind = get_origin(annotation) or annotation
    if kind is Literal:
        kind, details["choices"] = str, get_args(annotation)
    elif kind is list:
        item = get_args(annotation)[0]
        details["item_kind"] = get_origin(item) or item
    return Parameter(name, kind, required=required, default=default, **details)
