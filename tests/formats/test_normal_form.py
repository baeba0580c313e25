import unicodedata

from jpsk.formats.normal_form import in_normal_form
from jpsk.text.codes import to_codes


def test_whatever_nfc_would_change_is_escaped():
    characters = map(chr, [*range(0xD800), *range(0xE000, 0x30000)])
    for character in filter(unicodedata.decomposition, characters):
        for spelling in {character, unicodedata.normalize("NFD", character)}:
            text = f"猫{spelling}だ"
            written = str(in_normal_form(memoryview(text.encode()), to_codes(text)), "utf-8")
            assert unicodedata.is_normalized("NFC", written)
            assert (written == text) == unicodedata.is_normalized("NFC", text)
