"""What the service accepts."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    max_body: int  # bytes
    max_texts: int
    max_queue: int  # requests that are waiting or at work
    timeout: float  # seconds that a client has for its headers, for its body, and to take the reply
    api_key: str | None = field(default=None, repr=False)
