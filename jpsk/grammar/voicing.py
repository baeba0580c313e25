"""Voicing in compounds, for the words in which it is regular. For others, it is learned."""

from jpsk.grammar.counters import pairs
from jpsk.grammar.sounds import voiced

_VOICED_AFTER_A_NOUN = """
    会社カイシャ 時計トケイ 不足フソク 菓子カシ 太鼓タイコ 茶碗チャワン 包丁ホウチョウ
    提灯チョウチン 布団フトン 蒲団フトン 喧嘩ケンカ 稽古ケイコ 焼酎ショウチュウ 寿司スシ 鮨スシ
    箪笥タンス 将棋ショウギ 相撲スモウ 好きスキ 嫌いキライ 作りツクリ 造りツクリ 暮らしクラシ
    暮しクラシ 通りトオリ 帰りカエリ 狩りカリ 離れハナレ 疲れツカレ 使いツカイ 遣いツカイ
    沿いソイ 越しコシ 漬けツケ 攻めセメ 育ちソダチ 盛りサカリ 代わりカワリ 頼みタノミ
    頃コロ 箱ハコ 袋フクロ 棚タナ 皿サラ 畑ハタケ 部屋ヘヤ 小屋コヤ 声コエ 顔カオ 靴クツ 傘カサ
    薬クスリ 蕎麦ソバ 鉢ハチ 釜カマ 桜サクラ 蛙カエル 鮫サメ 猿サル 狐キツネ 亀カメ 蟹カニ
"""


def voiced_after_a_noun() -> dict[str, str]:
    return {word: voiced(reading) for word, reading in pairs(_VOICED_AFTER_A_NOUN).items()}
