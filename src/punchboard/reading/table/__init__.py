"""Spreadsheets, as people save them."""

from punchboard.reading.table.files import SUFFIXES, read_table
from punchboard.reading.table.grid import Table, TableOptions, TableRow

__all__ = ["SUFFIXES", "Table", "TableOptions", "TableRow", "read_table"]
