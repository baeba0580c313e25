"""Make a table of what reviews praise and what they do not, with pandas.

    jpsk parse reviews.xlsx --column 本文 --table frames -o frames.csv
    python examples/mine_reviews.py frames.csv -o opinions.csv

With no file, a few made-up reviews are used.
Needs: pip install ".[tables]"
"""

import argparse

import pandas as pd

from jpsk.integrations import frame_frame

REVIEWS = [
    "部屋も風呂も広かった。対応が丁寧じゃなかった。",
    "丁寧な対応でした。朝食、おいしかった！",
    "値段は高くない。説明書が分かりにくい。",
    "画質も音質も良くない。壁が白い。",
    "朝食は美味しいけど、部屋が狭すぎる。",
]
# By lemma, so that おいしい is 美味しい. What counts as praise depends on your trade: edit these.
GOOD = "良い 美味しい うまい 広い 安い 楽しい 素晴らしい 美しい 綺麗 清潔 丁寧 親切 快適 便利"
GOOD += " 最高 豊富 新鮮 素敵 静か 満足 充実する 行き届く 近い 速い"
BAD = "悪い まずい 狭い 汚い 臭い うるさい 遠い 遅い 不便 不親切 不快 残念 不満 微妙 イマイチ 最悪"
PRAISES = dict.fromkeys(GOOD.split(), True) | dict.fromkeys(BAD.split(), False)
ENDINGS = {"やすい": True, "にくい": False, "づらい": False, "過ぎる": False}
PRICES = ["値段", "価格", "料金"]  # of which 高い is a complaint, as it is not of 天井 or 品質
VAGUE = ["こと", "もの", "物", "方", "ところ", "点", "感じ", "気持ち", "それ", "これ"]
VERDICTS = ["praise", "complaint", "other"]


def is_praise(thing: str, predicate: str) -> bool | None:
    if predicate == "高い" and thing in PRICES:
        return False
    stem = predicate.removesuffix("過ぎる")
    if stem != predicate and (PRAISES.get(stem) or PRAISES.get(f"{stem}い")):
        return True  # 美味しすぎる is no complaint
    by_ending = (is_good for ending, is_good in ENDINGS.items() if predicate.endswith(ending))
    return PRAISES.get(predicate, next(by_ending, None))


def opinions(frames: pd.DataFrame) -> pd.DataFrame:
    """A row for each `thing` that a review judges, with what is `said` and its `verdict`."""
    is_thing = frames["argument_type"].eq("noun") & ~frames["argument_lemma"].isin(VAGUE)
    subjects = frames[frames["case"].isin(["ガ", "ガ２"]) & is_thing]
    # Of two subjects the inner is judged: 寝心地 in ベッドは寝心地が良い.
    is_inner = subjects["case"].eq("ガ")
    has_inner = is_inner.groupby([subjects[key] for key in ("document", "sentence", "frame")])
    found = []
    for row in subjects[is_inner | ~has_inner.transform("any")].itertuples():
        is_good = is_praise(row.argument_lemma, row.predicate_lemma)
        said = f"not {row.predicate_lemma}" if row.negated else row.predicate_lemma
        if is_good is not None:
            verdict = "praise" if is_good != row.negated else "complaint"
            found.append((row.argument_lemma, said, verdict))
        elif row.predicate_type == "adjective":  # shown, so that you can add it to a list
            found.append((row.argument_lemma, said, "other"))
    return pd.DataFrame(found, columns=["thing", "said", "verdict"])


def summary(found: pd.DataFrame) -> pd.DataFrame:
    """A row for each thing, the most discussed first: each verdict's count and commonest words."""
    table = pd.DataFrame(index=found["thing"].value_counts().index)
    for verdict in VERDICTS:
        said = found[found["verdict"] == verdict].groupby("thing")["said"]
        words = said.agg(lambda each: ", ".join(each.value_counts().index[:4]))
        table[verdict] = said.size().reindex(table.index, fill_value=0)
        table[f"{verdict}_words"] = words.reindex(table.index, fill_value="")
    return table


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("frames", nargs="?", help="the CSV from `jpsk parse --table frames`")
    arguments.add_argument("-o", "--output", help="write the whole table as CSV, for Excel")
    given = arguments.parse_args()
    if given.frames:
        try:
            frames = pd.read_csv(given.frames, dtype=str, keep_default_na=False)
            frames["negated"] = frames["negated"].eq("TRUE")
        except OSError as error:
            arguments.error(str(error))
        except KeyError, ValueError:
            arguments.error(f"{given.frames} is not the CSV from `jpsk parse --table frames`")
    else:
        frames = frame_frame(REVIEWS).reset_index(drop=True)
    table = summary(opinions(frames))
    if given.output:
        table.to_csv(given.output, encoding="utf-8-sig")
    else:
        print(table.head(30).to_csv(sep="\t"), end="")


if __name__ == "__main__":
    main()
