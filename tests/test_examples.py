import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
PYTHON = [sys.executable, "-X", "utf8"]
# Pieces of each script's output.
OUTPUTS = {
    "cabocha_reader": ["太郎は\t読む\t動詞\n赤い\t本\t名詞\n本を\t読む\t動詞\n"],
    "classify_texts": ["degree 2: 100% right\n"],
    "exchange_files": [
        *(f"sample.{name}: the same trees\n" for name in ("knp", "conllu", "jsonl", "cabocha")),
        "8 sentences to train on\n",
    ],
    "knock_chapter5": [
        "読ん\t読む\t動詞-一般\n",
        "3\t読んだ。\t-1\t[0, 2]\n",
        "# pairs\n太郎は\t読んだ\n赤い\t本を\n",
        "# nouns to verbs\n太郎は\t読んだ\n本を\t読んだ\n",
        "# graph\ndigraph",
        "# case frames\n読む\tは を\t太郎は 本を\n",
        "# light verbs\n質問をする\tが に\t花子が 先生に\n",
        "# paths to root\n太郎は -> 読んだ\n",
        "# paths between nouns\nXは | Yを | 読んだ\n",
    ],
    "mine_reviews": [
        "部屋\t1\t広い\t1\t狭過ぎる\t0\t\n",
        "対応\t1\t丁寧\t1\tnot 丁寧\t0\t\n",
        "朝食\t2\t美味しい\t0\t\t0\t\n",
        "値段\t1\tnot 高い\t0\t\t0\t\n",
        "説明書\t0\t\t1\t分かりにくい\t0\t\n",
        "壁\t0\t\t0\t\t1\t白い\n",
    ],
    "parse_on_dask": ["100 rows in dependencies.parquet\n"],
    "see_the_tree": ["太郎は-----D\n", "読んだ。\nEOS\n", "wrote tree.svg\n"],
    "similar_sentences": ["猫が庭で魚を食べた。\n0.", "魚を猫が台所で食べています。\n"],
}


def output_of(*arguments, text="", folder=None):
    return subprocess.check_output([*PYTHON, *arguments], input=text, cwd=folder, encoding="utf-8")


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_example(script, tmp_path):
    text = ""
    if script.stem == "cabocha_reader":
        text = output_of("-m", "jpsk", "parse", "-f1", text="太郎は、赤い本を読んだ。\n")
    output = output_of(script, text=text, folder=tmp_path)
    assert [piece for piece in OUTPUTS[script.stem] if piece not in output] == [], output
    if script.stem == "similar_sentences":
        assert "食べ" in output.splitlines()[1]


def test_reviews_in_a_spreadsheet(tmp_path):
    pd, script = pytest.importorskip("pandas"), EXAMPLES / "mine_reviews.py"
    table = pd.DataFrame({"評価": [5, 3, 1], "本文": ["部屋が広い。", None, "味が良くない。"]})
    table.to_excel(tmp_path / "reviews.xlsx", startrow=2)
    command = "-m jpsk parse reviews.xlsx --column 本文 --table frames -o frames.csv"
    output_of(*command.split(), folder=tmp_path)
    output_of(script, "frames.csv", "-o", "opinions.csv", folder=tmp_path)
    rows = (tmp_path / "opinions.csv").read_text("utf-8-sig").splitlines()
    assert rows[1:] == ["部屋,1,広い,0,,0,", "味,0,,1,not 良い,0,"]
