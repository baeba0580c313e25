"""Made-up sentences that teach what the corpora have little of.

Those are dates, times and amounts as people type them, numbers that only look like them, countries
inside words such as 訪米, and well-known names in everyday talk.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence

from jpsk.entities.well_known import PLAIN, TALK, WELL_KNOWN
from jpsk.trees.annotation import Annotation, Entity

# A letter in braces is filled in: Date, Time, Money, Percentage, another Number, or a word
# that holds a country: a Visit, a Stance or a Relation. F is a plain fraction, and Q a share.
_FRAMES = """
{D}の{T}に集合してください。 {D}␣{T}更新 {D}␣{T} {D}、{T}から受付を始めます。 締め切りは{D}です
{D}に注文して、{D}に届きました。 期間:{D}〜{D} {D}から{D}まで休みます {D}(月)に伺います。
{D}（金）{T}開演 日時：{D}␣{T}〜{T} 【{D}】入荷のお知らせ {D}までに返信をお願いします！ {D}
次回は{D}の予定です。 {D}、新しい店がオープンした。 {D}は空いてる？ 投稿日␣{D} {D}時点の情報です
営業時間は{T}〜{T}です。 {T}-{T} {T}に駅で会おう じゃあ{T}で！ {T}発の電車に乗った。 {T}
{T}ごろに着きます 会議は{T}からに変更になりました。 開場{T}、開演{T} {T}まで待ったのに来なかった
{M}で買いました。 ランチは{M}でした 価格:{M} {M}（税込） 送料{M}がかかります。 {M}もした！ {M}
{M}から{M}に値上げされた。 月額{M}で使い放題 {M}の{P}オフ {D}に{M}を振り込みました。 合計␣{M}
一人{M}くらいかな 予算は{M}以内です。 これで{M}は安いと思う 売上は{P}増の{M}だった。 今なら{P}OFF
電池が{P}しかない 満足度は{P}でした。 全品{P}引き 前年より{P}増えた。 {P} 降水確率{P}
税率が{P}から{P}に上がる。 参加者の{P}が賛成した 手数料は{P}です ポイント{P}還元
電話は{N}までお願いします。 番号は{N}です {N}に変えてみた 結果は{N}だった。 {N}で十分です
{N}くらいかかった {N}も使っています。 設定を{N}にする だいたい{N}ですね {N} 首相は{D}に{V}した。
{V}の予定が決まった。 {V}中の大臣が会見した。 初めて{V}したのは{D}だ。 大統領が{D}{V}する。
{D}{T}に伺います 受付は{T}〜{T}、休みは{D}です。 昼は{T}から、夜は{T}まで 開始は{T}です
{T}～{T}の間に届けて {D}{T}〜 {D}の会議は{T}-{T} {T}、目が覚めた。 {T}過ぎに帰宅 {D}到着予定
{D}{V}し、会談する。 前年比{P}増 {P}減 {D}〜{D}は{P}オフ {D}発売、{M}。 もう{T}だよ {M}〜{M} {M}/月
{M}のコースを{D}に予約 今{T} {R}関係が改善した。 {R}の首脳が会談する。 {R}両国は合意した。
{S}政策を見直す。 {S}感情が強い。
日中は暖かかった。 日中の予定 {D}の日中 日中、家にいます でも日中眠い 日中から降るらしい 日中に届く
塩を小さじ{F}入れる 玉ねぎ{F}個 水{F}カップ 全体の{Q}が終わった。 {Q}の学生 長さを{Q}にする
"""
_VISITS = "訪米 訪日 訪中 訪韓 訪英 訪仏 訪独 訪露 訪欧 訪朝 来日 渡米 渡英 渡仏 渡欧 渡独"
_STANCES = "対米 対日 対中 対韓 対露 親米 親日 親中 反米 反日 反中 在米 在日 在韓 駐日 駐米"
_RELATIONS = "日米 日中 日韓 日英 日仏 日独 日露 日朝 日豪 日印 米中 米韓 米朝 米露 米英 中韓 英仏"
_HEADINGS = "日時 期間 開催 予約 締切 料金 参加費 税込 定価 ランチ 割引 達成率 更新 出発 約 残り"
_ITEMS = "{D} {T} {M} {P} {N} {D}{T} {D}␣{T} {D}␣{T}-{T} {D}␣{T}〜{T} {D}〜{D} {D}(土)␣{T} {M}({P})"
_PARTINGS = "␣ ␣ ␣ 、 。 ␣/␣ です。 ！ まで␣ (予定)␣ ) 😊"
_PHRASES = "{D}に {D}から {D}の {D}、 {T}に {T}から {T}の {D}␣{T}に {M}で {M}の {P}の {P}ほど"
_HABITS = "毎日{T}に 毎朝{T}から 毎晩{T}には 毎週{T}に 平日{T}まで 一律{M}で 最大{P}の 約{M}の"
_PAUSE = re.compile("、|は(?=[一-鿿])")
_DAYS = "今日 明日 昨日 あさって おととい 今週 来週 先週 今月 来月 先月 今年 来年 去年 昨年 本日"
_EACH_FRAME, _EACH_NAME, _NOTES, _GIVEN_A_PHRASE = 14, 4, 1400, 0.06
_HAS_DIGIT = re.compile(r"\d")
_DAY = re.compile(r"\d+月\d+日$")
Spans = list[tuple[int, int, str]]


def _date(draw: random.Random) -> str:
    year, month, day = draw.randint(1985, 2040), draw.randint(1, 12), draw.randint(1, 31)
    forms = (
        *(f"{year}/{month}/{day}", f"{year}/{month:02}/{day:02}", f"{year}-{month:02}-{day:02}"),
        *(f"{year}.{month}.{day}", f"{month}/{max(day, 5)}", f"{month}/{day}", f"{year}/{month}"),
        *(f"{month}月{day}日", f"{year}年{month}月{day}日", f"令和{month}年{month}月{day}日"),
        *draw.sample(_DAYS.split(), 2),
        draw.choice("月火水木金土日") + draw.choice(["曜", "曜日"]),
    )
    return draw.choice(forms)


def _time(draw: random.Random) -> str:
    hour, minute = draw.randint(0, 23), draw.choice([0, 0, 30, 15, draw.randint(1, 59)])
    clock, part = f"{hour}:{minute:02}", draw.choice(["", "", "午前", "午後", "朝", "夜"])
    forms = (
        *(clock, clock, f"{hour:02}:{minute:02}", f"{clock}:{draw.randint(0, 59):02}"),
        *(f"{part}{hour % 12}時{end}" for end in ("", "半", f"{minute or 5}分")),
        f"{hour}時{draw.choice([minute, draw.randint(1, 59)]):02}分",
        draw.choice([f"{part}{hour % 12}:{minute:02}", f"{hour}時", f"AM{clock}", f"{clock}PM"]),
    )
    return draw.choice(forms)


def _money(draw: random.Random) -> str:
    amount, few = draw.randint(1, 300) * draw.choice([1, 10, 10, 100]), draw.randint(1, 99)
    number = draw.choice([f"{amount}", f"{amount:,}"])
    forms = (
        *(f"{number}円", f"{number}円", f"¥{number}", f"¥{number}", f"${number}", f"${few}.99"),
        draw.choice([f"{few}万円", f"{few}万{few % 9 + 1}千円", f"{few / 10}万円", f"{few}億円"]),
        draw.choice(
            [f"{number}ドル", f"{number}ユーロ", f"€{number}", f"£{few}", f"{few}万ウォン"]
        ),
        draw.choice([f"${few}", f"${few // 4}", f"{few}00〜{amount + 9900:,}円", f"US${few}"]),
        draw.choice([f"{number} 円", "千円", "五百円", "一万円", "数千円", f"{number}元"]),
    )
    return draw.choice(forms)


def _percentage(draw: random.Random) -> str:
    whole = draw.randint(1, 100)
    forms = f"{whole}%", f"{whole}%", f"{whole / 10}%", f"{whole}パーセント", f"{whole % 9 + 1}割"
    return draw.choice([*forms, f"{whole // 2}〜{whole}%"])


def _other_number(draw: random.Random) -> str:
    few, many = draw.randint(1, 12), draw.randint(1000, 9999)
    counter = draw.choice(
        [
            "時間",
            "時間半",
            "日間",
            "週間",
            "か月",
            "年間",
            "分間",
            "個",
            "人",
            "回",
            "km",
            "kg",
            "GB",
            "歳",
            "件",
            "点",
            "度",
        ]
    )
    forms = (
        *(f"0{few}-{many}-{draw.randint(1000, 9999)}", f"{few}.{many % 20}.{many % 7}"),
        *(f"{few + 4}:{many % 9 + 1}", f"{many:,}{draw.choice('個人件点')}", f"{many / 100}"),
        *[f"{few}{counter}"] * 5,
    )
    return draw.choice(forms)


_MAKERS: dict[str, Callable[[random.Random], str]] = {
    "DATE": _date,
    "TIME": _time,
    "MONEY": _money,
    "PERCENT": _percentage,
}


def _filler(letter: str, draw: random.Random) -> tuple[str, Spans]:
    if letter == "N":
        return _other_number(draw), []
    if letter in "FQ":
        fraction = draw.choice(["1/2", "1/3", "2/3", "1/4", "3/4"])
        return fraction, [(0, len(fraction), "PERCENT")] if letter == "Q" else []
    if words := {"V": _VISITS, "S": _STANCES, "R": _RELATIONS}.get(letter):
        places = (0, 1) if letter == "R" else (1,)
        return draw.choice(words.split()), [(at, at + 1, "LOCATION") for at in places]
    label = next(label for label in _MAKERS if label[0] == letter)
    text = _MAKERS[label](draw)
    return text, [(0, len(text), label)]


def _joined(parts: Sequence[tuple[str, Spans]]) -> Annotation:
    text, entities = "", []
    for part, spans in parts:
        entities += [Entity(len(text) + a, len(text) + b, label) for a, b, label in spans]
        text += part
    return Annotation(text, (), entities=tuple(entities))


def _filled(frame: str, draw: random.Random) -> list[tuple[str, Spans]]:
    parts = re.split(r"\{(.)\}", frame.replace("␣", " "))
    return [_filler(part, draw) if at % 2 else (part, []) for at, part in enumerate(parts)]


def _note(draw: random.Random) -> str:
    """A frame of loose items, as in a notice or a receipt."""
    headings = draw.choice([_HEADINGS.split(), WELL_KNOWN[PLAIN]])
    items = (
        draw.choice(["", draw.choice(headings) + draw.choice(["", ":", "：", "␣", "␣"])])
        + draw.choice(_ITEMS.split())
        + draw.choice(_PARTINGS.split())
        for _ in range(draw.randint(1, 3))
    )
    return "".join(items).removesuffix("␣")


def _in_talk(name: str, label: str, draw: random.Random) -> Annotation:
    """Now and then it comes straight after a day, or in a list of its kind."""

    def marked(text: str, label: str) -> tuple[str, Spans]:
        return text, [(0, len(text), label)] if label != PLAIN else []

    before, after = draw.choice(TALK[label].split()).split("{}")
    parts, chance = [marked(before, PLAIN)], draw.random()
    if chance < 0.05:
        parts.insert(0, marked(draw.choice(_DAYS.split()), "DATE"))
    elif chance < 0.15 and label != "PERSON":
        parting = marked(draw.choice("   、・/"), PLAIN)
        for other in draw.sample(WELL_KNOWN[label], draw.randint(1, 2)):
            parts += marked(other, label), parting
    return _joined([*parts, marked(name, label), marked(after, PLAIN)])


def _with_phrase(sentence: Annotation, draw: random.Random) -> Annotation:
    """The sentence with a date or an amount put in, at its start or after a comma or a topic."""
    text, entities = sentence.text, sentence.entities
    places = [0, *(found.end() for found in _PAUSE.finditer(text))]
    place = draw.choice([at for at in places if not any(a < at < b for a, b, _ in entities)])
    before = [(a, b, label) for a, b, label in entities if a < place]
    after = [(a - place, b - place, label) for a, b, label in entities if a >= place]
    phrase = _filled(draw.choice(f"{_PHRASES} {_HABITS}".split()), draw)
    return _joined([(text[:place], before), *phrase, (text[place:], after)])


def _retyped(sentence: Annotation, draw: random.Random) -> Annotation | None:
    """The sentence with its numbers typed another way, if it has any."""
    parts, done, is_changed = list[tuple[str, Spans]](), 0, False
    for start, end, label in sentence.entities:
        name = sentence.text[start:end]
        is_typed = _DAY.search(name) and draw.random() < 0.3 if label == "DATE" else True
        if label in _MAKERS and is_typed and _HAS_DIGIT.search(name):
            name, is_changed = _MAKERS[label](draw), True
        parts += [(sentence.text[done:start], []), (name, [(0, len(name), label)])]
        done = end
    return _joined([*parts, (sentence.text[done:], [])]) if is_changed else None


def typed_sentences(gold: Sequence[Annotation], seed: int) -> Iterator[Annotation]:
    """The frames filled in, the well-known names in talk, and some gold sentences altered."""
    draw = random.Random(seed)
    for frame in [*_FRAMES.split() * _EACH_FRAME, *(_note(draw) for _ in range(_NOTES))]:
        yield _joined(_filled(frame, draw))
    for label, names in WELL_KNOWN.items():
        yield from (_in_talk(name, label, draw) for name in names * _EACH_NAME)
    for sentence in gold:
        if draw.random() < _GIVEN_A_PHRASE:
            yield _with_phrase(sentence, draw)
        elif retyped := _retyped(sentence, draw):
            yield retyped
