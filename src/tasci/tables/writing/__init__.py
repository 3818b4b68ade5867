"""Saving records."""

from tasci.tables.writing.formats import check_output, write_file
from tasci.tables.writing.text_formats import write_json_lines

__all__ = ["check_output", "write_file", "write_json_lines"]
