"""The errors that tasci raises on purpose. Each message is one line that names the cause."""


class TasciError(Exception):
    """Something the user can put right."""


class InputError(TasciError, ValueError):
    """A text, file or argument that cannot be read."""


class OutputError(TasciError):
    """A result that cannot be written where or how it was asked for."""


class ModelError(TasciError):
    """A model folder that is missing, damaged or from a later release."""
