"""Lines for the user on standard error."""

import re
import sys

# Control characters and direction overrides, which a terminal would act on, and halves of an emoji.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The user's text as one harmless line of the same length, so that offsets still hold."""
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def tell(message: str) -> None:
    sys.stderr.write(printable(message) + "\n")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
