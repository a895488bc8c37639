"""Turn whatever a model wrote into a typed reply."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import json_repair
from pydantic import BaseModel, BeforeValidator, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from crew.llm.failures import BadReplyError

T = TypeVar("T")
_THINKING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*$", re.DOTALL | re.IGNORECASE)
_FENCED = re.compile(r"```(?:json)?\s*([{\[].*?)```", re.DOTALL | re.IGNORECASE)
_NUMBER_KEYS = ("id", "n", "number", "index", "passage", "passage_id", "pair", "sentence")
_WORD_KEYS = ("verdict", "stance", "ruling", "judgement", "judgment", "label", "result", "status")
_STANCES = {
    "supports": "support(s|ed|ing)?|支持",
    "contradicts": "(contradict|refute?)(s|ed|ing|ion|ory)?|矛盾|反驳",
    "neither": "neither|neutral|unrelated|irrelevant|unsupported|not supported|none|无关",
}


def _keep_valid(value: Any, validate: ValidatorFunctionWrapHandler) -> list[Any]:
    items = [] if value is None else value if isinstance(value, list) else [value]
    kept = []
    for item in items:
        try:
            kept += validate([item])
        except ValidationError:
            continue
    if items and not kept:
        raise ValueError("no item has the shape that was asked for")
    return kept


def _one_line(value: Any) -> Any:
    return " ".join(value.encode(errors="ignore").decode().split()) if isinstance(value, str) else value


def _word(value: Any) -> str:
    """One word, which a model may have put in an object beside its number or its reasons."""
    if isinstance(value, dict):
        value = next((value[name] for name in _WORD_KEYS if name in value), value)
    return str(value).strip(" .\n").lower()


def _claim_id(value: Any) -> str:
    return "C" + str(value).strip("[]() ").upper().removeprefix("C")


Items = Annotated[list[T], WrapValidator(_keep_valid)]
"""A list in which one malformed item costs only that item."""
Line = Annotated[str, BeforeValidator(_one_line)]
Word = BeforeValidator(_word)
ClaimId = Annotated[str, BeforeValidator(_claim_id)]


def by_number(value: Any) -> Any:
    """Verdicts given as a list, where they were asked for by number. An object may carry its own number."""
    if isinstance(value, dict):
        return {str(number).strip("[]"): item for number, item in value.items()}
    if not isinstance(value, list):
        return value
    return dict(_numbered(item, place) for place, item in enumerate(value, 1))


def _numbered(item: Any, place: int) -> tuple[str, Any]:
    if isinstance(item, dict):
        for name, value in item.items():
            if len(item) == 1 and name.strip("[]").isdecimal():
                return name.strip("[]"), value
            if name.lower() in _NUMBER_KEYS and str(value).strip("[]").isdecimal():
                return str(value).strip("[]"), item
    return str(place), item


def _stance(value: Any) -> Any:
    """Another form of a stance's word is understood. Any other word fails, and the reply is asked again."""
    word = _word(value).replace("_", " ")
    return next((stance for stance, forms in _STANCES.items() if re.fullmatch(forms, word)), word)


StanceWord = Annotated[Literal["supports", "contradicts", "neither"], BeforeValidator(_stance)]


def without_thinking(text: str) -> str:
    return _THINKING.sub("", text).strip()


class Reply(BaseModel):
    grammar: ClassVar[dict[str, Any]] = {}
    """The JSON schema that the embedded model is held to. Left empty, it is the class's own."""

    @classmethod
    def parse(cls, text: str) -> Self:
        fenced = _FENCED.search(text)
        value = json_repair.loads(fenced[1] if fenced else text)
        first_field = next(iter(cls.model_fields))
        # Prose around the JSON makes a list of fragments; a bare list stands for the first field.
        fragments = value if isinstance(value, list) else [value]
        objects = [item for item in fragments if isinstance(item, dict) and item.keys() & cls.model_fields]
        if not objects and not isinstance(value, list):
            raise BadReplyError(f'no JSON object with "{first_field}"')
        try:
            return cls.model_validate(objects[-1] if objects else {first_field: value})
        except ValidationError as error:
            problem = error.errors()[0]
            raise BadReplyError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None


class FreeText(Reply):
    text: str

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(text=text.encode(errors="ignore").decode())


TEXT = {"type": "string"}
NUMBER = {"type": "integer"}


def shape(**properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def some(item: dict[str, Any], most: int, least: int = 1) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}
