"""Finding URLs and mail addresses among folded code points."""

import string

import numpy as np

from jpsk.jit import Array, inline, inner, u64
from jpsk.text.characters import ADDRESS

ADDRESS_CODE = 0xFFFC  # the object replacement character stands for any address
_LETTER, _HOST, _MAILBOX, _URL, _URL_END = 1, 2, 4, 8, 16
_ALPHANUMERIC = string.ascii_letters + string.digits
_ROLES = np.zeros(129, np.uint8)
for _role, _characters in {
    _LETTER: string.ascii_letters,
    _HOST: _ALPHANUMERIC + "-.",
    _MAILBOX: _ALPHANUMERIC + "-._%+",
    _URL: _ALPHANUMERIC + "-._~:/?#[]@!$&'()*+,;=%|",
    _URL_END: _ALPHANUMERIC + "-_/#=&%+$)]",
}.items():
    _ROLES[list(_characters.encode())] |= _role
_COLON, _SLASH, _AT, _DOT, _W, _OPEN, _CLOSE, _OPEN_SQUARE, _CLOSE_SQUARE = b":/@.w()[]"
_LOWER_CASE = 0x20
_MAX_PUNCTUATION = 256  # characters in a row that could not end a URL


@inline
def _is(code: int, role: int) -> bool:
    return _ROLES[min(code, 128)] & role != 0


@inline
def _run_start(codes: Array, stop: int, role: int) -> int:
    while _is(codes[stop - 1], role):  # the padding ends it
        stop -= 1
    return stop


@inline
def _url_end(codes: Array, start: int, count: int) -> int:
    """Punctuation at the end, and a bracket that the URL did not close or open, are not its own."""
    end, depth = start, 0
    for index in range(start, count):
        code = codes[index]
        depth += (code in (_OPEN, _OPEN_SQUARE)) - (code in (_CLOSE, _CLOSE_SQUARE))
        if depth < 0 or not _is(code, _URL) or index - end > _MAX_PUNCTUATION:
            break
        if depth == 0 and _is(code, _URL_END):
            end = index + 1
    return end


@inline
def _domain_end(codes: Array, start: int, count: int) -> int:
    """The end of a host name that has a dot and ends in a letter; `start` if there is none."""
    end, dotted = start, False
    for index in range(start, count):
        if not _is(codes[index], _HOST):
            break
        dotted |= codes[index] == _DOT
        if dotted and _is(codes[index], _LETTER):
            end = index + 1
    return end


@inner
def merge_addresses(codes: Array, kinds: Array, starts: Array, count: int) -> int:
    """Make each address one unit, in place, and return the new count."""
    kept = index = 0
    while index < count:
        while kept == index < count - 1 and codes[u64(index)] > _AT:  # nothing to move yet
            kept = index = index + 1
        code, first, end = codes[index], kept, index
        if code == _COLON and index + 3 < count and codes[index + 1] == codes[index + 2] == _SLASH:
            first = _run_start(codes, kept, _LETTER)
            if first < kept:  # or each "://" of a long run would scan all the rest
                end = _url_end(codes, index, count)
        elif code == _AT:
            first, end = _run_start(codes, kept, _MAILBOX), _domain_end(codes, index + 1, count)
            while first < kept and codes[first] == _DOT:
                first += 1
        elif code == _DOT and _ends_in_www(codes, kept):
            first, end = kept - 3, _url_end(codes, index, count)
        if first < kept and end > index + 3:
            codes[first], kinds[first] = ADDRESS_CODE, ADDRESS
            kept, index = first + 1, end
        else:
            codes[kept], kinds[kept], starts[kept] = code, kinds[index], starts[index]
            kept, index = kept + 1, index + 1
    return kept


@inline
def _ends_in_www(codes: Array, stop: int) -> bool:
    for index in range(stop - 1, stop - 4, -1):
        if codes[index] | _LOWER_CASE != _W:
            return False
    return not _is(codes[stop - 4], _LETTER)
