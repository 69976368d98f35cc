"""Turning states into JSON data, and back by their annotations. No stored code is ever run."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum, Flag
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, Union, get_args, get_origin, get_type_hints

from typein._api import own_numbers
from typein._base import migrations

Decoder = Callable[[Any], Any]

_SCALARS = frozenset((int, str, bool, float, NoneType))


def encode(value: Any) -> Any:
    """Return a value as JSON data. Raise TypeError if it is of a type that cannot be stored.

    A dataclass is stored by the names of its fields, and a named tuple by their order.
    """
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Flag):
        return value.name or str(value.value)  # a combination's name is such as A|B
    if isinstance(value, Enum):
        return value.name
    # A board has very many scalars, so they are spared a call each.
    if isinstance(value, tuple | list):
        return [item if type(item) in _SCALARS else encode(item) for item in value]
    if isinstance(value, Set):
        return _in_fixed_order([item if type(item) in _SCALARS else encode(item) for item in value])
    if isinstance(value, Mapping):
        return [[encode(key), encode(item)] for key, item in value.items()]
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: encode(getattr(value, field.name)) for field in fields}
    raise TypeError(f"a state cannot hold a {type(value).__name__}")


def _in_fixed_order(items: list[Any]) -> list[Any]:
    """Sort the items of a set, since equal states must give equal text."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def decode(annotation: Any, data: Any) -> Any:
    """Return the value of an annotated type that JSON data stands for.

    Raise ValueError if the data does not fit the type, and TypeError if the type cannot be stored.
    """
    return _decoder_for(annotation)(data)


@cache
def _decoder_for(annotation: Any) -> Decoder:
    annotation = getattr(annotation, "__value__", annotation)  # a `type` alias
    origin = get_origin(annotation) or annotation
    arguments = get_args(annotation)
    if annotation in _SCALARS:
        accepted = {float: (float, int), int: (int, bool)}.get(annotation, (annotation,))
        return lambda data: data if type(data) in accepted else _reject(data, annotation)
    if origin is Literal:
        return lambda data: data if data in arguments else _reject(data, annotation)
    if origin in (Union, UnionType):
        return partial(_decode_union, arguments)
    if isinstance(origin, type):
        if issubclass(origin, Flag):
            return partial(_decode_flags, origin)
        if issubclass(origin, Enum):
            members = origin.__members__
            return lambda data: members[data] if str(data) in members else _reject(data, annotation)
        if dataclasses.is_dataclass(origin):
            return partial(_decode_dataclass, own_numbers.plain_class(origin))
        if hasattr(origin, "_fields"):  # a named tuple
            field_types = tuple(get_type_hints(origin).values())
            return lambda data: origin(*_decode_row(field_types, data))
        if arguments:
            return _container_decoder(origin, arguments)
    raise TypeError(f"a state cannot hold {annotation}; give its full type, as in tuple[int, ...]")


def _container_decoder(origin: type, arguments: tuple[Any, ...]) -> Decoder:
    if origin is tuple and arguments[-1] is not ...:
        return partial(_decode_row, arguments)
    if issubclass(origin, Mapping):
        return lambda data: dict(_decode_row(arguments, pair) for pair in _require_list(data))
    container: type
    if origin in (list, set):
        container = origin
    elif issubclass(origin, Set):
        container = frozenset
    elif issubclass(origin, Sequence):
        container = tuple
    else:
        raise TypeError(f"a state cannot hold a {origin.__name__}")
    decode_item = _decoder_for(arguments[0])
    return lambda data: container(map(decode_item, _require_list(data)))


def _decode_dataclass(cls: type, data: Any) -> Any:
    """Decode a dataclass. A state may gain a variant's own numbers at any step of a round."""
    if isinstance(data, dict) and own_numbers.FIELD in data:
        cls = own_numbers.class_with_numbers(cls)
    return _dataclass_decoder(cls)(data)


@cache
def _dataclass_decoder(cls: type) -> Decoder:
    field_types = get_type_hints(cls)
    stored_names = {field.name for field in dataclasses.fields(cls)}
    init_names = {field.name for field in dataclasses.fields(cls) if field.init}

    def decode_dataclass(data: Any) -> Any:
        if not isinstance(data, dict) or data.keys() - stored_names:
            _reject(data, cls)
        arguments = {}
        for name in init_names & data.keys():
            try:
                arguments[name] = decode(field_types[name], data[name])
            except ValueError as error:
                raise ValueError(f"{cls.__name__}.{name}: {error}") from None
        try:
            return cls(**arguments)
        except TypeError:  # a field is missing
            _reject(data, cls)

    return decode_dataclass


def _decode_flags(cls: type[Flag], data: Any) -> Flag:
    names = migrations.flag_names(data)
    if not isinstance(names, str):
        _reject(data, cls)
    members = cls.__members__
    flags = cls(0)
    for name in names.split("|"):
        flags |= members[name] if name in members else cls(int(name, 0))
    return flags


def _decode_union(annotations: tuple[Any, ...], data: Any) -> Any:
    """Decode data as the first of these types that it fits."""
    if data is None and NoneType in annotations:
        return None
    for annotation in annotations:
        try:
            return decode(annotation, data)
        except ValueError:
            continue
    return _reject(data, annotations)


def _decode_row(annotations: tuple[Any, ...], data: Any) -> tuple[Any, ...]:
    """Decode a list of a fixed length, in which each item has its own type."""
    if len(_require_list(data)) != len(annotations):
        raise ValueError(f"it holds {len(data)} items, but is annotated with {len(annotations)}")
    return tuple(map(decode, annotations, data))


def _require_list(data: Any) -> list[Any]:
    if not isinstance(data, list):
        _reject(data, list)
    return data


def _reject(data: Any, annotation: Any) -> NoReturn:
    name = getattr(annotation, "__name__", annotation)
    raise ValueError(f"a stored {type(data).__name__} does not fit {name}")
