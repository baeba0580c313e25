"""The forms of modern verbs and adjectives, as UniDic cuts and names them."""

import re

ADJECTIVE, SURU, KURU = "形容詞", "サ行変格", "カ行変格"
PLAIN_FORM, STEM_FORM = "終止形-一般", "語幹-一般"
# Each row's kana by vowel, and the ending before た.
_GODAN = {
    "五段-カ行": ("かきくけこ", "い"), "五段-ガ行": ("がぎぐげご", "い"),
    "五段-サ行": ("さしすせそ", ""), "五段-タ行": ("たちつてと", "っ"),
    "五段-ナ行": ("なにぬねの", "ん"), "五段-バ行": ("ばびぶべぼ", "ん"),
    "五段-マ行": ("まみむめも", "ん"), "五段-ラ行": ("らりるれろ", "っ"),
    "五段-ワア行": ("わいうえお", "っ"),
}  # fmt: skip
_SOUND_CHANGES = {"い": "連用形-イ音便", "っ": "連用形-促音便", "ん": "連用形-撥音便"}
# By the last kana of the stem.
_ICHIDAN = {
    kana: f"{grade}一段-{row}行"
    for grade, stems, rows in (
        ("上", "いきぎじちにひびみり", "アカガザタナハバマラ"),
        ("下", "えけげせぜてでねへべめれ", "アカガサザタダナハバマラ"),
    )
    for kana, row in zip(stems, rows, strict=True)
}
_ICHIDAN_KANJI = dict(zip("見着居似煮寝出得", "みきいににねでえ", strict=True))
_GODAN_BY_ENDING = {kana[2]: kind for kind, (kana, _) in _GODAN.items()}
_SLURRED_ROWS = (*(kana for kana, _ in _GODAN.values()), "やいゆえよ", "だぢづでど", "ざじずぜぞ")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def named_type(plain: str, name: str) -> str:
    """A verb's type, from its class as UniDic, IPADIC or JUMAN names it; "" if `name` has none."""
    if name in _ICHIDAN.values():
        return name
    if re.search("一段|母音動詞", name):
        return _ichidan_type(plain) or _ICHIDAN["え"]
    if re.search("五段|子音動詞", name):
        return _GODAN_BY_ENDING.get(plain[-1], "")
    if re.search("[サザ](変|行変格)", name):
        return SURU
    return KURU if re.search("カ(変|行変格)", name) else ""


def likely_type(plain: str) -> str:
    """A verb's type by its spelling; "" if that is no plain form."""
    if re.search("(する|[一-鿿]ずる)$", plain):
        return SURU
    if plain.endswith(("来る", "てくる")):
        return KURU
    ichidan = _ichidan_type(plain) if plain.endswith("る") else ""
    if ichidan.startswith("上") and "ァ" <= plain[-2] <= "ヶ":  # coinages, such as タピる
        ichidan = ""
    return ichidan or _GODAN_BY_ENDING.get(plain[-1], "")


def _ichidan_type(plain: str) -> str:
    last = to_hiragana(plain[-2:-1])
    return _ICHIDAN.get(_ICHIDAN_KANJI.get(last, last), "")


def potential(plain: str, kind: str) -> tuple[str, str] | None:
    """The verb for "can do", which UniDic counts as another word, and its type."""
    if kind not in _GODAN:
        return None
    kana = _GODAN[kind][0][3]
    return f"{plain[:-1]}{kana}る", _ICHIDAN[kana]


def inflect(plain: str, kind: str) -> list[tuple[str, str]]:
    """Each form's name and spelling; none if `plain` is no plain form of that type."""
    endings = _endings(plain, kind)
    ending = dict(endings).get(PLAIN_FORM)
    if kind == KURU and plain.endswith("来る"):
        return [(name, plain[:-1] + each[1:]) for name, each in endings]
    if ending is None or not plain.endswith(ending):
        return []
    stem = plain.removesuffix(ending)
    return [(name, stem + each) for name, each in endings if stem + each]


def _endings(plain: str, kind: str) -> list[tuple[str, str]]:
    if kind == ADJECTIVE:
        return [
            (PLAIN_FORM, "い"), ("連体形-一般", "い"), (STEM_FORM, ""), ("連用形-一般", "く"),
            ("連用形-促音便", "かっ"), ("仮定形-一般", "けれ"), ("仮定形-融合", "けりゃ"),
            ("意志推量形", "かろう"),
        ]  # fmt: skip
    if kind in _GODAN:
        row, change = _GODAN[kind]
        a, i, u, e, o = list(row)
        change = "っ" if plain.endswith(("行く", "いく", "ゆく")) else change
        endings = _verb_endings(a, i, u, e, e, o)
        endings += [(_SOUND_CHANGES[change], change)] if change else []
        endings += [("仮定形-融合", i + "ゃ")] if u != "う" else []
        return endings + ([("未然形-撥音便", "ん"), ("連体形-撥音便", "ん")] if u == "る" else [])
    if kind in _ICHIDAN.values():
        colloquial = [("仮定形-融合", "りゃ"), ("連体形-撥音便", "ん")]
        return [*_verb_endings("", "", "る", "れ", "ろ", "よ"), ("命令形", "よ"), *colloquial]
    if kind == SURU:
        i, u, e = list("じずぜ" if plain.endswith("ずる") else "しすせ")
        endings = _verb_endings(i, i, u + "る", u + "れ", i + "ろ", i + "よ")
        endings += [("未然形-セ", e), ("命令形", e + "よ")]
        return endings + ([("未然形-サ", "さ")] if u == "す" else [])
    return _verb_endings("こ", "き", "くる", "くれ", "こい", "こよ") if kind == KURU else []


def _verb_endings(
    irrealis: str, continuative: str, plain: str, conditional: str, command: str, volitional: str
) -> list[tuple[str, str]]:
    return [
        (PLAIN_FORM, plain), ("連体形-一般", plain), ("未然形-一般", irrealis),
        ("連用形-一般", continuative), ("仮定形-一般", conditional), ("命令形", command),
        ("意志推量形", volitional + "う"), ("意志推量形", volitional),
    ]  # fmt: skip


def slurred(adjective: str) -> str:
    """A plain form in hiragana as rough speech has it: うまい is うめー, and さむい さみー."""
    last = adjective[-2:-1]
    for a, i, u, e, o in map(list, _SLURRED_ROWS):
        if last in (a, u, o):
            return f"{adjective[:-2]}{i if last == u else e}ー"
    return adjective


def sound_changed(plain: str, kind: str) -> str:
    """A 五段 verb's form before た, such as 行っ or 読ん; "" if it has no such form of its own."""
    forms = inflect(plain, kind) if kind in _GODAN else []
    return next((spelt for name, spelt in forms if name in _SOUND_CHANGES.values()), "")
