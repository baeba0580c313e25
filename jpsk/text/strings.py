"""Checking a caller's text as it comes in."""

BOM = "\ufeff"


def checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return text


def without_bom(text: str) -> str:
    """The same text at the same offsets, with a leading BOM turned into white space."""
    return " " + text[1:] if checked(text).startswith(BOM) else text
