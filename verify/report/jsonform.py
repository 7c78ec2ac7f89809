"""The result record as JSON, and back. `docs/report.schema.json` describes the form."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from verify.report.record import FORMAT, Report

# Python's own JSON reader refuses more than 4,300 digits, so longer integers travel as strings.
_TOO_LONG = 10**4300
# How `dumps` begins, by which a later run knows the file for its own.
SIGNATURE = re.compile(r'\A{\s*"format": ?\d+,\s*"claims":')
_field_types = cache(get_type_hints)


def to_json(report: Report) -> dict[str, Any]:
    return {"format": FORMAT, **_plain(report)}


def dumps(report: Report) -> str:
    """The record as ASCII text, with a final line break."""
    # CI runners obey "##[" anywhere in a line of their log.
    return json.dumps(to_json(report), indent=2).replace("##[", "##\\u005b") + "\n"


def from_json(data: object) -> Report:
    """Read a record back, ignoring keys that a later release added. Raises ValueError."""
    if not isinstance(data, Mapping) or "format" not in data:
        raise ValueError('this is not a verification report: it has no "format"')
    if data["format"] != FORMAT:
        raise ValueError(f"the report has format {data['format']!r}; this release reads {FORMAT}")
    report: Report = _read(Report, data, "report")
    return report


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int):
        if abs(value) < _TOO_LONG:
            return value
        from decimal import Decimal

        return str(Decimal(value))
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return str(value)


def _read(kind: Any, data: Any, where: str) -> Any:
    """Build a value of the annotated type `kind`; `where` names it in an error."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):  # always `X | None`
        return None if data is None else _read(arguments[0], data, where)
    if origin is tuple and isinstance(data, list):
        return tuple(_read(arguments[0], item, f"{where}[{i}]") for i, item in enumerate(data))
    if origin is dict and isinstance(data, Mapping):
        return dict(data)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(data, Mapping):
        return _read_record(kind, data, where)
    if kind is int and isinstance(data, str) and data.removeprefix("-").isdecimal():
        from decimal import Decimal

        return int(Decimal(data))
    if type(data) is kind or (isinstance(data, str) and data in arguments):
        return data
    raise ValueError(f"{where} cannot be {data!r:.60}")


def _read_record(kind: type, data: Mapping[str, Any], where: str) -> Any:
    values = {
        name: _read(type_, data[name], f"{where}.{name}")
        for name, type_ in _field_types(kind).items()
        if name in data
    }
    try:
        return kind(**values)
    except TypeError as error:
        raise ValueError(f"{where} is incomplete: {error}") from None
