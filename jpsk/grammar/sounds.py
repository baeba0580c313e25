"""How katakana are pronounced, and how they change where words meet."""

import re

_ROWS = {
    "ア": "アカサタナハマヤラワガザダバパァャヮ",
    "イ": "イキシチニヒミリギジヂビピィ",
    "ウ": "ウクスツヌフムユルグズヅブプゥュヴ",
    "エ": "エケセテネヘメレゲゼデベペェ",
    "オ": "オコソトノホモヨロヲゴゾドボポォョ",
}
_VOWELS = {kana: vowel for vowel, row in _ROWS.items() for kana in row}
_GLIDE = re.compile("(?<=[キシチニヒミリギジビピ])ウ")
_ALIKE = str.maketrans("ハヘヲヂヅヰヱ", "ワエオジズイエ")
_VOICED = str.maketrans(
    "カキクケコサシスセソタチツテトハヒフヘホ", "ガギグゲゴザジズゼゾダヂヅデドバビブベボ"
)
_HALF_VOICED = str.maketrans("ハヒフヘホ", "パピプペポ")


def sound_of(reading: str) -> str:
    """The same, kana for kana, whether a reading is spelt as usual or by sound.

    It takes every ハ and ヘ for the particle, since kana alone do not say which are.
    """
    sounds, vowel = [], ""
    for kana in reading.translate(_ALIKE):
        is_long = kana == "ー" or vowel + kana in ("オウ", "エイ")
        sounds.append(vowel if is_long and vowel else kana)
        vowel = _VOWELS.get(sounds[-1], "")
    return "".join(sounds)


def slurred(reading: str) -> str:
    """With イウ as ユウ, and the ニウ of アルミニウム as ニュウ."""
    return _GLIDE.sub("ュウ", reading.replace("イウ", "ユウ"))


def voiced(reading: str) -> str:
    return reading[:1].translate(_VOICED) + reading[1:]


def half_voiced(reading: str) -> str:
    return reading[:1].translate(_HALF_VOICED) + reading[1:]


def clipped(reading: str) -> str:
    """With its last sound swallowed by the next consonant, as イチ is in イッポン."""
    return reading[:-1] + "ッ"
