"""UTF-8 that an earlier tool read as Windows-1252, as in "Itâ€™s good ðŸ˜Š". Exports are full of it.

The text cannot be repaired in place, since offsets index it as given. These patterns let the word
finder treat a garbled character as the one it stands for.
"""

import re

# Windows-1252 leaves five bytes undefined, and tools pass those through as control characters.
_BYTES = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xC0)}
_TAIL = f"[{''.join(map(chr, _BYTES))}]"

GARBLED_APOSTROPHE = "â€™"
GARBLED_LETTER = f"Ã{_TAIL}"
GARBLED_SYMBOL = f"(?:ðŸ{_TAIL}{{1,2}}|â{_TAIL}{{2}}|ï¸\x8f?|Â{_TAIL})"
GARBLED_STARTS = "ÃðâïÂ"
_ANY = re.compile(f"[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|ð{_TAIL}{{2,3}}")


def ungarble(text: str) -> str:
    """Restore garbled characters. One that lost a byte on the way is dropped."""
    return _ANY.sub(lambda match: match[0].translate(_BYTES).encode("latin-1").decode("utf-8", "ignore"), text)
