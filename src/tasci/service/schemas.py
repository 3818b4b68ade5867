"""The shapes of requests and replies, for validation and for OpenAPI."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr, create_model

from tasci.results import Opinion, Sentence
from tasci.text.limits import MAX_CHARACTERS

# Each term is searched for in the whole text, so both are bounded.
_MOST_TERMS, _LONGEST_CLASSIFIED, _LONGEST_TERM = 200, 100_000, 1_000


def _text(longest: int) -> Any:
    """pydantic's own `max_length` refuses half an emoji, which the library reads."""

    def checked(text: str) -> str:
        if len(text) > longest:
            raise ValueError(f"it has {len(text):,} characters; the limit is {longest:,}")
        return text

    return Annotated[StrictStr, AfterValidator(checked), Field(json_schema_extra={"maxLength": longest})]


_Text: Any = _text(MAX_CHARACTERS)
_Classified: Any = _text(_LONGEST_CLASSIFIED)
_Term: Any = _text(_LONGEST_TERM)


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")
    split: StrictBool = Field(True, description="False reads a text as one sentence.")


def analyze_request(max_texts: int) -> Any:
    texts = Field(max_length=max_texts, fail_fast=True, examples=[["Lovely staff, but the room was filthy."]])
    return create_model("AnalyzeRequest", __base__=_Request, texts=(list[_Text], texts))


class ClassifyRequest(_Request):
    text: _Classified = Field(examples=["Good food at a silly price."])
    terms: list[_Term | tuple[StrictInt, StrictInt]] = Field(
        max_length=_MOST_TERMS, fail_fast=True, description="Terms, or [start, end] spans.", examples=[["price"]]
    )
    previous: _Classified | None = Field(None, description="The sentence before the text, as context.")


class Aspect(BaseModel):
    """Offsets count code points. An implicit aspect has no term, start or end."""

    term: str | None
    start: int | None
    end: int | None
    sentence: int | None
    category: str | None
    polarity: str | None
    confidence: float | None
    opinions: list[Opinion]


class Analysis(BaseModel):
    text: str
    english: bool
    sentences: list[Sentence]
    aspects: list[Aspect]


class AnalyzeReply(BaseModel):
    results: list[Analysis]


class ClassifyReply(BaseModel):
    aspects: list[Aspect]


class Health(BaseModel):
    status: str
    version: str


class Refusal(BaseModel):
    detail: str
