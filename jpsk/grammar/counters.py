"""How the last element of a number and its counter are read together."""

from typing import NamedTuple

from jpsk.grammar.sounds import clipped, half_voiced, voiced

# What spoken numbers are made of. A digit's place here is its value.
ELEMENTS = {
    "〇": "ゼロ", "一": "イチ", "二": "ニ", "三": "サン", "四": "ヨン", "五": "ゴ", "六": "ロク",
    "七": "ナナ", "八": "ハチ", "九": "キュウ", "十": "ジュウ", "百": "ヒャク", "千": "セン",
    "万": "マン", "億": "オク", "兆": "チョウ", "何": "ナン", "数": "スウ", "幾": "イク",
    "点": "テン", "廿": "ニジュウ", "零": "レイ",
}  # fmt: skip
OTHER_NUMERALS = {"壱": "一", "弐": "二", "参": "三", "拾": "十", "萬": "万", "數": "数"}
# Uses of 日 and 分 that only the words around them tell apart. No word is spelt like these.
DAY_OF_MONTH, FRACTION, TENTH = "日:date", "分:fraction", "分:tenth"
WEEKDAYS = "月ゲツ 火カ 水スイ 木モク 金キン 土ド 日ニチ"

_KATAKANA = "".join(map(chr, range(ord("ァ"), ord("ー") + 1)))

# Counters whose first sound decides everything.
_REGULAR = """
    個コ 回カイ 件ケン 巻カン 缶カン 課カ 校コウ 曲キョク 局キョク 期キ 機キ 基キ 級キュウ 球キュウ
    脚キャク 戸コ 区ク 句ク 画カク 貫カン 斤キン 騎キ 県ケン 館カン 系ケイ 冠カン 項コウ 国コク
    回転カイテン 回戦カイセン 回忌カイキ 回目カイメ 階級カイキュウ 区画クカク 個体コタイ 気圧キアツ
    歳サイ 才サイ 冊サツ 社シャ 種シュ 週シュウ 周シュウ 勝ショウ 章ショウ 色ショク 食ショク 隻セキ
    席セキ 節セツ 世セイ 戦セン 銭セン 層ソウ 艘ソウ 首シュ 升ショウ 尺シャク 作サク 室シツ 床ショウ
    週間シュウカン 周年シュウネン 周忌シュウキ 種類シュルイ 世紀セイキ 世帯セタイ 歳児サイジ
    点テン 頭トウ 等トウ 通ツウ 着チャク 丁チョウ 滴テキ 体タイ 対タイ 棟トウ 店テン 町チョウ
    丁目チョウメ 等分トウブン 店舗テンポ 点差テンサ 坪ツボ
    分フン 泊ハク 発ハツ 歩ホ 品ヒン 編ヘン 篇ヘン 敗ハイ 波ハ 班ハン 版ハン 服フク 票ヒョウ
    俵ヒョウ 辺ヘン 片ヘン 拍ハク 本ホン 杯ハイ 匹ヒキ 遍ヘン 階カイ 軒ケン 足ソク 寸スン
    年ネン 円エン 時ジ 人ニン 日ニチ 月ガツ 枚マイ 台ダイ 名メイ 度ド 番バン 倍バイ 秒ビョウ 位イ
    号ゴウ 部ブ 代ダイ 段ダン 問モン 話ワ 羽ワ 割ワリ 行ギョウ 列レツ 両リョウ 面メン 畳ジョウ
    条ジョウ 次ジ 合ゴウ 輪リン 里リ 厘リン 膳ゼン 錠ジョウ 字ジ 文字モジ 乗ジョウ
    晩バン 組クミ 箱ハコ 皿サラ 袋フクロ 切れキレ 口クチ 粒ツブ 束タバ 部屋ヘヤ 桁ケタ 通りトオリ
    株カブ 駅エキ 言コト 筋スジ 房フサ 柱ハシラ 回りマワリ つツ ツツ
"""
# Foreign units and long words, before which fewer numbers are clipped.
_LOOSE = {
    "十": """
        ページページ 頁ページ ポイントポイント ポンドポンド パターンパターン チームチーム
        ケースケース コースコース クラスクラス カップカップ 試合シアイ 作品サクヒン 選手センシュ
        科目カモク 項目コウモク 世代セダイ 単位タンイ 都市トシ 市シ 品目ヒンモク
    """,
    "一十": "パーセントパーセント %パーセント パックパック",
    "一八十": "センチセンチ センチメートルセンチメートル cmセンチメートル トントン セットセット",
    "六十百": """
        キロキロ キロメートルキロメートル キログラムキログラム kmキロメートル kgキログラム
        カロリーカロリー キロカロリーキロカロリー kcalキロカロリー
    """,
    "": """
        mメートル mmミリメートル gグラム mgミリグラム mlミリリットル Lリットル 人前ニンマエ
        一人イチニン 二人ニニン 一日イチニチ 十分ジュップン
    """,  # the last are for a number that was cut inside, as in 十|一人
}
_AFTER_KA = "月ゲツ 所ショ 国コク 年ネン 条ジョウ 国語コクゴ 月間ゲツカン"
# Words that begin with a counter, and are read as it is.
_LONGER = {
    "年": "間カン 度ド 代ダイ 生セイ 目メ 次ジ 後ゴ 末マツ 前マエ",
    "分": "間カン",
    "日": "間カン 目メ",
    "時": "間カン 半ハン 限ゲン",
    "人": "組グミ 目メ 分ブン",
    "円": "玉ダマ 札サツ",
    "本": "目メ",
}
_CLIPPED_BEFORE = {
    "カキクケコハヒフヘホ": "一六八十百",
    "サシスセソタチツテト": "一八十",
}
_NASAL = "三千万何"
_VOICED_AFTER = {
    **dict.fromkeys("本杯匹遍軒足寸", _NASAL),
    **dict.fromkeys("百千階", "三何"),
    "票": "三",
    "俵": "三",
}
_HALF_VOICED_AFTER_FOUR = "分", "泊", "発"
_NATIVE_COUNTERS = "晩 組 箱 皿 袋 切れ 口 粒 束 部屋 桁 通り 株 駅 言 筋 房 柱 回り 坪"
_OTHER_FORMS = {
    "年": "四ヨ", "円": "四ヨ", "人": "四ヨ", "時": "〇レイ 四ヨ 七シチ 九ク", "点": "〇レイ",
    "月": "四シ 七シチ 九ク", "人前": "四ヨ", "日": "七シチ 九ク",
}  # fmt: skip
_THINGS = "一ヒト 二フタ 三ミッ 四ヨッ 五イツ 六ムッ 七ナナ 八ヤッ 九ココノ"
_DAYS = "二フツ 三ミッ 四ヨッ 五イツ 六ムイ 七ナノ 八ヨウ 九ココノ 十トオ 廿ハツ"


class Counter(NamedTuple):
    word: str
    reading: str
    clips: str  # the elements that it clips
    rest: str = ""  # the reading of what follows `word` in a longer word


def pairs(listed: str) -> dict[str, str]:
    """Words with their readings, from "本ホン キロキロ"."""
    found = {}
    for item in listed.split():
        length = len(item.rstrip(_KATAKANA))
        found[item[: length or len(item) // 2]] = item[length or len(item) // 2 :]
    return found


def _counter(word: str, reading: str) -> Counter:
    clips = "".join(found for firsts, found in _CLIPPED_BEFORE.items() if reading[0] in firsts)
    if word in _NATIVE_COUNTERS.split():
        clips = "" if reading[0] in "ハフヘ" else "十"
    return Counter(word, reading, clips)


def element_as_counter(element: str) -> Counter:
    """The 百 of 三百 behaves much as a counter does."""
    clips = {"百": "六八", "千": "一八", "兆": "一八十", "点": "一八十"}.get(element, "")
    return Counter(element, ELEMENTS[element], clips)


def counters() -> dict[str, Counter]:
    found = {word: _counter(word, reading) for word, reading in pairs(_REGULAR).items()}
    for clips, listed in _LOOSE.items():
        found |= {word: Counter(word, reading, clips) for word, reading in pairs(listed).items()}
    for word, reading in pairs(_AFTER_KA).items():
        found |= {ka + word: _counter(ka + word, "カ" + reading) for ka in "かカヵヶケ箇個"}
    for word, listed in _LONGER.items():
        found |= {word + end: found[word]._replace(rest=r) for end, r in pairs(listed).items()}
    found[DAY_OF_MONTH] = Counter(DAY_OF_MONTH, "ニチ", "")
    return found | {FRACTION: Counter(FRACTION, "ブン", ""), TENTH: Counter(TENTH, "ブ", "")}


def together(element: str, counter: Counter, is_alone: bool) -> tuple[str, str]:
    """The readings of both. `is_alone` says that the element is the whole number."""
    number, reading = _irregular(element, counter, is_alone) or _regular(element, counter)
    return number, reading + counter.rest


def _irregular(element: str, counter: Counter, is_alone: bool) -> tuple[str, str] | None:
    word = counter.word
    if word == DAY_OF_MONTH:
        if is_alone and element == "一":
            return "ツイ", "タチ"
        return together(element, counter._replace(word="日"), is_alone)
    if word == "日" and element in pairs(_DAYS) and (is_alone or element == "四"):
        return pairs(_DAYS)[element], "カ"
    if word == "日" and element in "数幾":
        return ELEMENTS[element], "ジツ" if element == "数" else "ニチ"
    if word in "つツ" and element in pairs(_THINGS):
        return pairs(_THINGS)[element], counter.reading
    if is_alone and element in "一二" and word in ("人", *_NATIVE_COUNTERS.split()):
        return pairs(_THINGS)[element], "リ" if word == "人" else counter.reading
    if is_alone and element == "廿" and word in "歳才":
        return "ハタ", "チ"
    return None


def _regular(element: str, counter: Counter) -> tuple[str, str]:
    word, reading = counter.word, counter.reading
    number = pairs(_OTHER_FORMS.get(word, "")).get(element, ELEMENTS[element])
    if element.replace("廿", "十") in counter.clips:
        return clipped(number), half_voiced(reading)
    if element in _VOICED_AFTER.get(word, ""):
        return number, voiced(reading)
    is_nasal = element in _NASAL or (element == "四" and word in _HALF_VOICED_AFTER_FOUR)
    return number, half_voiced(reading) if is_nasal and "一" in counter.clips else reading
