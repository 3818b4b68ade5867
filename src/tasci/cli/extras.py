"""Commands that need an extra import it late, so that the others start without it."""

from importlib import import_module

from tasci.errors import TasciError


def require_extra(module: str) -> None:
    """The module's own ImportError says what to install."""
    try:
        import_module(module)
    except ImportError as error:
        raise TasciError(str(error)) from error
