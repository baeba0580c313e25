"""Find what reviews praise and what they do not, with pandas.

    python examples/mine_reviews.py [FILE [COLUMN]]

FILE has a review on each line, or with COLUMN is a CSV or .xlsx file as Excel saves it. Without
it, a few made-up reviews are used.
Needs: pip install ".[tables,excel]"
"""

import sys
from pathlib import Path

import pandas as pd

from jpsk.integrations import frame_frame

REVIEWS = [
    "部屋も風呂も広かった。対応が丁寧じゃなかった。",
    "丁寧な対応でした。朝食、おいしかった！",
    "値段は高くない。説明書が分かりにくい。",
    "画質も音質も良くない。",
    "朝食は美味しいけど、部屋が狭い。",
]
# By lemma, so that おいしい is 美味しい. What counts as praise depends on your trade: edit these.
GOOD = "良い 美味しい うまい 広い 安い 楽しい 素晴らしい 美しい 綺麗 清潔 丁寧 親切 快適 便利"
GOOD += " 最高 豊富 新鮮 素敵 静か 満足 充実する 分かりやすい 使いやすい"
BAD = "悪い まずい 狭い 汚い 臭い うるさい 遠い 不便 不親切 残念 不満 微妙 分かりにくい 使いにくい"
PRAISES = dict.fromkeys(GOOD.split(), True) | dict.fromkeys(BAD.split(), False)
PRICES = ["値段", "価格", "料金"]  # of which 高い is a complaint, as it is not of 天井 or 品質
VAGUE = ["こと", "もの", "物", "方", "ところ", "点", "感じ", "気持ち", "それ", "これ"]


def opinions(reviews: list[str]) -> pd.DataFrame:
    """A row for each thing that a review judges, and whether it `is_praised`."""
    rows = frame_frame(reviews)
    is_thing = rows["argument_type"].eq("noun") & ~rows["argument_lemma"].isin(VAGUE)
    rows = rows[rows["case"].eq("ガ") & is_thing]
    is_dear = rows["predicate_lemma"].eq("高い") & rows["argument_lemma"].isin(PRICES)
    is_good = rows["predicate_lemma"].map(PRAISES).astype("boolean").mask(is_dear, False)
    return rows.assign(is_praised=is_good ^ rows["negated"]).dropna(subset="is_praised")


def reviews_in(path: str, column: str = "") -> list[str]:
    if not column:
        return Path(path).read_text("utf-8").splitlines()
    if path.endswith(".xlsx"):
        table = pd.read_excel(path, dtype=str)
    else:
        try:
            table = pd.read_csv(path, dtype=str, encoding="utf-8-sig")
        except UnicodeDecodeError:
            table = pd.read_csv(path, dtype=str, encoding="cp932")
    return list(table[column].fillna(""))


def main() -> None:
    found = opinions(reviews_in(*sys.argv[1:]) if sys.argv[1:] else REVIEWS)
    found["said"] = found["predicate_lemma"].mask(
        found["negated"], "not " + found["predicate_lemma"]
    )
    for title, rows in (
        ("Praised", found[found["is_praised"]]),
        ("Not", found[~found["is_praised"]]),
    ):
        print(f"# {title}")
        for thing, count in rows["argument_lemma"].value_counts().head(15).items():
            said = rows["said"][rows["argument_lemma"] == thing].value_counts().head(4)
            print(f"{thing} ({count}):", ", ".join(said.index))


if __name__ == "__main__":
    main()
