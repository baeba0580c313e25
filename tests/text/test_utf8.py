import sys

import numpy as np

from jpsk.text.codes import from_codes, to_codes
from jpsk.text.utf8 import to_utf8


def test_every_code_point_is_spelt_as_python_does_and_a_surrogate_replaced():
    codes = np.random.default_rng(0).permutation(sys.maxunicode + 1).astype(np.uint32)
    valid = np.where(codes >> 11 == 0xD800 >> 11, np.uint32(0xFFFD), codes)
    assert bytes(to_utf8(codes)) == from_codes(valid).encode()


def test_code_points_survive_a_string_even_at_its_end():
    for text in "", "a\0\0", "\ud83d\ude00", "猫😀":
        assert to_codes(text).tolist() == list(map(ord, text))
        assert from_codes(to_codes(text)) == text
