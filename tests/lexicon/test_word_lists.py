import pytest

import jpsk
from jpsk.errors import InputError
from jpsk.lexicon.word_lists import read_word_list
from jpsk.lexicon.word_rows import ListedWord

FULL = ListedWord("もちふわ", "名詞", "モチフワ")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("もちふわ\n\n New York \n#話題", ["もちふわ", "New York", "#話題"]),
        ("\ufeffもちふわ,,\r\n,,\r\n", ["もちふわ"]),
        ('"a,b"\n"5""型"\n1,000円\nSteins;Gate', ["a,b", '5"型', "1,000円", "Steins;Gate"]),
        ('"Heroes" 盤\n"開き\n,', ['"Heroes" 盤', '"開き']),
        ("もちふわ\t名詞\tモチフワ", [FULL]),
        ('"もちふわ", "名詞", "モチフワ"', [FULL]),
        ("もちふわ;名詞;モチフワ", [FULL]),
        ("単語,品詞,読み\nもちふわ,名詞,モチフワ,", [FULL]),
        ("a,b\t名詞", [ListedWord("a,b", "名詞")]),
        ("もちふわ,,モチフワ", [FULL._replace(pos="")]),
        (
            "もちふわ,1288,1288,-500,名詞,固有名詞,一般,*,*,*,もちふわ,モチフワ,モチフワ",
            [ListedWord("もちふわ", "名詞-固有名詞-一般", "モチフワ", -500, "もちふわ")],
        ),
        (
            "極,,,10,名詞,普通名詞,一般,*,*,*,キワミ,極み,極,キワミ,極,キワミ,和,*,*,*,*",
            [ListedWord("極", "名詞-普通名詞-一般", "キワミ", 10, "極")],
        ),
        ("三山,人名, PERSON \n", [ListedWord("三山", "人名", entity="PERSON")]),
        ("三山 人名 サンザン", [ListedWord("三山", "人名", "サンザン")]),
        *(
            (rows, [FULL._replace(entity="ARTIFACT")])
            for rows in [
                "もちふわ,名詞,モチフワ,artifact",
                "もちふわ,名詞,モチフワ,ＡＲＴＩＦＡＣＴ",
                "単語,品詞,読み,種類\nもちふわ,名詞,モチフワ,ARTIFACT",
                "もちふわ,,,,名詞,*,*,*,*,*,*,モチフワ,モチフワ,ARTIFACT",
            ]
        ),
        ("TIME,,,,名詞,*,*,*,*,*,TIME", [ListedWord("TIME", "名詞", base="TIME")]),
        ("極,1,1,0", [ListedWord("極", cost=0)]),
        ("sep=;\n# 商品名\nもちふわ;名詞;モチフワ", [FULL]),
        ("単語,読み\nもちふわ,モチフワ", [FULL._replace(pos="")]),
        ("", []),
        ("```csv\n極,1.0,1.0,５\n```", [ListedWord("極", cost=5)]),
        (
            '"猫\n森",名詞\n犬\t海,名詞',
            [ListedWord("猫\n森", "名詞"), ListedWord("犬\t海", "名詞")],
        ),
        *(
            (f"もちふわ{mark}名詞{mark}モチフワ", [FULL])
            for mark in ["，", "、", "；", "|", "  ", "\u3000"]
        ),
        ("もちふわ，名詞,モチフワ\n極，，", [FULL, "極"]),
        ("もちふわ;名詞;モチフワ\n極;", [FULL, "極"]),
        (
            "Ｙｅｓ，Ｓｉｒ\n１，０００円\n君の名は、ミツハ\n(;;)\n(^^;",
            ["Ｙｅｓ，Ｓｉｒ", "１，０００円", "君の名は、ミツハ", "(;;)", "(^^;"],
        ),
        ("読み,備考,品詞,単語\nモチフワ,新作,名詞,もちふわ", [FULL]),
        ("ID\tReading\tWORD\tPart of speech\n1\tモチフワ\tもちふわ\t名詞", [FULL]),
        ("品詞;読み;商品名\n名詞;モチフワ;もちふわ", [FULL]),
        ('単語,備考\nもちふわ,"春の\n新作, 限定"\n極', ["もちふわ", "極"]),
        ("商品の一覧\n作成日,2024-01-01\n\n単語,品詞,読み\nもちふわ,名詞,モチフワ", [FULL]),
        ("もちふわ,名詞,モチフワ\n読み,単語\n,極", [FULL, "極"]),
        ("黄泉,よみ\n単語,名詞", [ListedWord("黄泉", reading="よみ"), ListedWord("単語", "名詞")]),
        (
            "バズっ,1,1,50,動詞,自立,*,*,五段・ラ行,連用タ接続,バズる,バズッ,バズッ",
            [ListedWord("バズっ", "動詞-自立", "バズッ", 50, "バズる", "五段・ラ行", "連用タ接続")],
        ),
        (
            "表層形,左文脈ID,右文脈ID,コスト,品詞,品詞細分類1,原形,読み\n極,1,1,5,名詞,一般,極み,キワミ",
            [ListedWord("極", "名詞-一般", "キワミ", 5, "極み")],
        ),
        (
            "極,1,1,5,名詞,普通名詞,*,*,極み,きわみ,代表表記:極み/きわみ",
            [ListedWord("極", "名詞-普通名詞", "きわみ", 5, "極み")],
        ),
    ],
)
def test_rows(tmp_path, content, words):
    (tmp_path / "words.csv").write_bytes(content.encode())
    expected = [ListedWord(word) if isinstance(word, str) else word for word in words]
    assert read_word_list(tmp_path / "words.csv") == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("語\n,名詞".encode(), ":2: the first column"),
        ("語,名詞,ゴ,FOOD".encode(), ":1: FOOD is none of PERSON.*needs a heading row"),
        ("もちふわ,名詞,FOOD".encode(), ":1: FOOD is none of PERSON.*needs a heading row"),
        ("もちふわ,ＦＯＯＤ".encode(), ":1: ＦＯＯＤ is none of PERSON.*needs a heading row"),
        (b"a,1,1,1.5", ":1: found 4 columns.*'1.5' is not an integer"),
        ("品詞,読み,名前,備考".encode(), ":1: no heading names the word's column"),
        ("読み,単語\nご,".encode(), ":2: the word's column is empty"),
        ('単語,備考\n語,"開き\n次'.encode(), ":2: unexpected end"),
        ("語".encode("iso2022_jp"), "ISO-2022-JP"),
        ("ご\t語\t固有名詞".encode(), ":1: 固有名詞 is in the third column"),
        ("a\n語".encode("cp932"), ":2: not valid utf-8; save the list as UTF-8"),
    ],
)
def test_errors_name_the_line(tmp_path, content, cause):
    (tmp_path / "words.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_word_list(tmp_path / "words.csv")


def test_a_mecab_dictionarys_entry_for_the_wide_space_is_passed_over(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("\u3000,1,1,400,特殊,空白,*,*,\u3000,\u3000,*\n猫,2,2,500,名詞\n", "utf-8")
    assert [word.surface for word in read_word_list(path)] == ["猫"]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp", "utf-16", "utf-16-le"])
def test_a_list_is_in_utf8_or_in_the_named_encoding(tmp_path, encoding):
    for own in ("utf-8", "utf-8-sig", encoding):
        (tmp_path / "words.csv").write_bytes("東京都\n".encode(own))
        assert read_word_list(tmp_path / "words.csv", encoding) == [ListedWord("東京都")]


def test_what_is_above_the_headings_is_reported(tmp_path, caplog):
    (tmp_path / "words.csv").write_text("商品の一覧\n単語,品詞\n極", "utf-8")
    read_word_list(tmp_path / "words.csv")
    assert "above the headings: 商品の一覧" in caplog.text


def test_a_class_of_ones_own_is_no_reading_in_python_either():
    with pytest.raises(InputError, match="FOOD is none of"):
        jpsk.Tagger(user_words=[("もちふわ", "名詞", "FOOD")])
