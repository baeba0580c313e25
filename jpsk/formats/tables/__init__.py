"""Spreadsheets: reading CSV, TSV and Excel files in blocks of rows, and writing CSV and TSV."""

DELIMITERS = {"csv": ",", "tsv": "\t"}  # of the formats that are written
SUFFIXES = ".csv", ".tsv", ".xlsx"
