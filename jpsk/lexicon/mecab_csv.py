"""The comma-separated rows of MeCab's dictionaries and output."""

import csv


def split_row(row: str) -> list[str]:
    """The fields, of which any that holds a comma is quoted. A `ValueError` says what is amiss."""
    if '"' not in row:  # as in nearly every row, and this is several times quicker
        return row.split(",")
    try:
        return next(csv.reader([row]))
    except csv.Error as error:
        raise ValueError(str(error)) from None
