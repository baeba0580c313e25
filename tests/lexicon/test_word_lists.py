import pytest

from jpsk.errors import InputError
from jpsk.lexicon.word_lists import ListedWord, read_word_list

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
            [ListedWord("もちふわ", "名詞-固有名詞-一般", "モチフワ", -500)],
        ),
        (
            "極,,,10,名詞,普通名詞,一般,*,*,*,キワミ,極み,極,キワミ,極,キワミ,和,*,*,*,*",
            [ListedWord("極", "名詞-普通名詞-一般", "キワミ", 10)],
        ),
        ("極,1,1,0", [ListedWord("極", cost=0)]),
        ("sep=;\n# 商品名\nもちふわ;名詞;モチフワ", [FULL]),
        ("単語,読み\nもちふわ,モチフワ", [FULL._replace(pos="")]),
        ("", []),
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
        (b"a,1,1,1.5", ":1: found 4 columns.*'1.5' is not an integer"),
        ("読み,単語\nご,語".encode(), ":1: the word must be the first column"),
        ("ご\t語\t固有名詞".encode(), ":1: 固有名詞 is in the third column"),
        ("a\n語".encode("cp932"), ":2: not valid utf-8"),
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
