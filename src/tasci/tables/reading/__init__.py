"""Opening a feedback file as a table."""

from tasci.tables.reading.formats import FORMATS, open_table

__all__ = ["FORMATS", "open_table"]
