"""Saving records."""

from tasci.tables.writing.formats import SHEET_SUFFIXES, check_output, replacing, write_file, write_sheet
from tasci.tables.writing.text_formats import write_json_lines

__all__ = ["SHEET_SUFFIXES", "check_output", "replacing", "write_file", "write_json_lines", "write_sheet"]
