"""What counts as a text."""

from tasci.errors import InputError

MAX_CHARACTERS = 2_000_000


def checked_text(text: object, name: str = "The text") -> str:
    """Return the text, or say why it cannot be analysed."""
    if not isinstance(text, str):
        raise InputError(f'{name} must be a string, not {type(text).__name__}; pass "" for a missing text')
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    return text
