"""What counts as a text."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from tasci.errors import InputError

MAX_CHARACTERS = 2_000_000
Item = TypeVar("Item")


def checked_text(text: object, name: str = "The text") -> str:
    """Return the text, or say why it cannot be analysed."""
    if not isinstance(text, str):
        raise InputError(f'{name} must be a string, not {type(text).__name__}; pass "" for a missing text')
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    return text


def several(texts: Iterable[Item]) -> Iterable[Item]:
    """Refuse a lone string, which would be read letter by letter."""
    if isinstance(texts, str):
        raise InputError("This takes an iterable of texts; for one text, pass [text] or call analyze")
    return texts


def checked_texts(texts: Iterable[object]) -> Iterator[str]:
    return (checked_text(text, f"Text {index}") for index, text in enumerate(several(texts)))
