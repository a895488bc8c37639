"""What the models expect under a key."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from crew.settings.schema import Config
from crew.settings.yaml_file import Key


def type_at(key: Key) -> Any:
    """None for a key that the models don't know."""
    kind: Any = Config
    for part in key:
        if _is_model(kind):
            field = kind.model_fields.get(part)
            kind = field and _bare(field.annotation)
        else:
            kind = _bare(get_args(kind)[-1]) if get_origin(kind) in (dict, list) else None
    return kind


def names_at(key: Key) -> list[str]:
    """The keys that may stand under `key`, or the words that it may be set to."""
    kind = type_at(key)
    if _is_model(kind):
        return list(kind.model_fields)
    kind = get_args(kind)[0] if get_origin(kind) is dict else kind
    return list(get_args(kind)) if get_origin(kind) is Literal else []


def _is_model(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


def _bare(kind: Any) -> Any:
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(part for part in get_args(kind) if part is not NoneType)
    return kind
