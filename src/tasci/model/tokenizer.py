"""One call over both interfaces of `tokenizers`: a plain install gets 1.x, but transformers needs 0.x."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tokenizers import Tokenizer


def text_encoder(definition: str) -> Callable[..., Any]:
    """The `encode` of a tokenizer in JSON. It neither pads nor truncates, and takes a user's "[SEP]" as text."""
    tokenizer: Any = Tokenizer.from_str(definition)
    if hasattr(tokenizer, "compile"):
        return partial(tokenizer.compile().encode, encode_special_tokens=True, padding=None, truncation=None)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer.encode
