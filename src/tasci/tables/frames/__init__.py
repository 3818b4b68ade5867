"""Data frames in, and the same kind out."""

from tasci.tables.frames.analysing import LABEL_COLUMNS, analyze_frame, place_of
from tasci.tables.frames.kinds import renamed

__all__ = ["LABEL_COLUMNS", "analyze_frame", "place_of", "renamed"]
