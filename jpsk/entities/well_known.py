"""Names that everyday text is full of and the corpora lack, and words that only look like names.

The classes are model-labelled. They serve only in training: nothing is looked up here later.
"""

PLAIN = ""
_LISTS = {
    "PERSON": """
佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 佐々木 松本 井上 木村 斎藤 清水 山崎
池田 橋本 阿部 山下 中島 石井 前田 藤田 後藤 岡田 長谷川 村上 近藤 坂本 遠藤 青木 藤井 西村 福田
太郎 花子 健太 翔太 美咲 陽子 恵子 大輔 拓也 直美 結衣 ゆうこ たかし ひろし まさる ユウキ サトシ
山田太郎 佐藤花子 鈴木一郎 大谷翔平 藤井聡太 羽生結弦 村上春樹 新海誠 米津玄師 宇多田ヒカル
イチロー タモリ 岸田文雄 安倍晋三 バイデン プーチン 習近平 ゼレンスキー メッシ イーロン・マスク
ゴッホ ピカソ モーツァルト ベートーヴェン アインシュタイン ジェームズ ロバート マイケル ジョージ
ダニエル リチャード ボブ ウィリアム ヘンリー チャールズ ジュリア スミス ジョンソン トムクルーズ
""",
    "ORGANIZATION": """
トヨタ ホンダ 日産 マツダ スバル ダイハツ テスラ BMW ソニー パナソニック シャープ 東芝 富士通 NEC
キヤノン ニコン エプソン ダイキン ダイソン アイリスオーヤマ バルミューダ 象印 サムスン Anker 任天堂
カプコン セガ バンダイ Google グーグル Apple Amazon アマゾン Microsoft マイクロソフト Meta IBM
Intel インテル NVIDIA OpenAI Adobe Yahoo ヤフー 楽天 メルカリ リクルート ライブドア ドコモ au KDDI
ソフトバンク NTT JAL ANA JR JTB ヤマト運輸 佐川急便 日本郵便 ゆうちょ銀行 三菱UFJ銀行 みずほ銀行
三井住友銀行 野村證券 ユニクロ GU しまむら ワークマン ZARA ナイキ アディダス シャネル グッチ
無印良品 ニトリ IKEA イケア ダイソー セリア イオン イトーヨーカドー コストコ ドンキ ドン・キホーテ
西友 高島屋 伊勢丹 ヨドバシ ヨドバシカメラ ビックカメラ ヤマダ電機 マツキヨ ブックオフ TSUTAYA
ローソン セブンイレブン セブン-イレブン ファミマ ファミリーマート スタバ スターバックス ドトール
コメダ タリーズ マクドナルド モスバーガー ケンタッキー ミスド 吉野家 すき家 松屋 サイゼリヤ ガスト
スシロー くら寿司 丸亀製麺 サントリー カルビー グリコ 味の素 日清食品 資生堂 花王 アパホテル
東横イン TOHOシネマズ ピクサー マーベル ジブリ BTS YOASOBI 乃木坂46 AKB48 ドジャース 東大 京大
早稲田大学
""",
    "LOCATION": """
東京 大阪 名古屋 横浜 札幌 仙台 神戸 博多 那覇 沖縄 北海道 渋谷 新宿 池袋 銀座 原宿 秋葉原 浅草
六本木 お台場 吉祥寺 梅田 難波 心斎橋 軽井沢 箱根 ハワイ グアム ニューヨーク パリ ソウル 台北
シンガポール 東京駅 新大阪駅 品川駅 羽田空港 成田空港 富士山 琵琶湖 東京タワー スカイツリー
東京ドーム 清水寺 ディズニーランド ディズニーシー USJ 東京都港区 大阪市北区 神奈川県横浜市 福岡県
愛知県
""",
    "ARTIFACT": """
iPhone iPad Mac MacBook AirPods Android Pixel Xperia Galaxy Kindle Windows macOS iOS Linux Ubuntu
Excel エクセル Word PowerPoint パワポ Photoshop Chrome Safari Firefox Gmail Googleマップ Zoom Slack
Teams Notion ChatGPT LINE Twitter ツイッター Instagram インスタ インスタグラム Facebook TikTok
YouTube ユーチューブ Netflix ネットフリックス Hulu Spotify アマゾンプライム アマプラ Wikipedia
食べログ クックパッド じゃらん ヤフオク PayPay Suica PASMO Switch PS5 プレステ ファミコン Python
Java JavaScript TypeScript Ruby PHP Rust React Rails Node.js Next.js Git GitHub Docker AWS MySQL
プリウス カローラ アルファード ヒートテック ルンバ カップヌードル ポッキー ポカリスエット ポケモン
ドラクエ マインクラフト マリオカート 鬼滅の刃 進撃の巨人 呪術廻戦 ドラゴンボール 名探偵コナン
サザエさん となりのトトロ 千と千尋の神隠し アナと雪の女王 スターウォーズ アベンジャーズ トップガン
ガンダム エヴァンゲリオン 源氏物語 著作権法 個人情報保護法 労働基準法 日本国憲法
""",
    PLAIN: """
スマホ アプリ サイト コスパ タイパ サブスク リモコン イヤホン タブレット ガジェット
モバイルバッテリー ダウンロード アップデート ログイン アカウント パスワード フォロワー レビュー
クーポン キャンペーン セール リピート オススメ プレゼン ミーティング テレワーク リスケ タスク
バイト シフト コンビニ ドラッグストア ファミレス カフェ ショッピングモール シティホテル
ビジネスホテル フードコート ラーメン パスタ タピオカ ティラミス マカロン カルボナーラ カプチーノ
アボカド パクチー モッツァレラ ビュッフェ プロテイン サプリ コスメ ファンデーション トリートメント
スニーカー パーカー デニム チワワ トイプードル ハムスター ラベンダー コスモス ヨガ ピラティス
サウナ グランピング ラノベ ガチャ マイグレーション ジェネリクス レイテンシ リデューサ コールバック
デプロイ リポジトリ ブロックチェーン AI API CPU GPU USB SSD PC SNS URL PDF DVD LED ATM FAQ DM OK NG
PR IT DX KPI CEO BGM GW false true null cookie Array Promise 保育園 美容室 市役所 図書館 営業部
取引先 弊社 御社 在来線 一作目
""",
}
WELL_KNOWN = {label: tuple(names.split()) for label, names in _LISTS.items()}

_SHOPPING = """
{}で買いました。 {}の新作が気になる {}が好きです {}って知ってる？ やっぱり{}がいいね。 {}
{}はどうですか {}について調べた。 {}より安い 最近{}にはまっています。 {}のほうがよかった {}とか
"""
TALK = {  # where a well-known name of each class may stand
    "PERSON": """
{}さんに聞いてみます。 {}くんと遊んだ {}ちゃんは元気？ {}様 {}です。 {}と申します。 {}君が来た。
{}部長は外出中です。 {}課長に報告した {}先生の授業 {}社長が挨拶した。 担当の{}が伺います {}氏は語る
{}選手が勝った！ {}くんに伝えて {}さん、ありがとう {}のファンです {}は何も言わなかった。 {}先輩と
""",
    "ORGANIZATION": _SHOPPING
    + "{}に寄って帰る {}の店員さん {}で働いている。 {}だと高い {}が発表した。 {}？",
    "LOCATION": "{}に行きたい {}で待ち合わせ {}から来ました。 {}のホテル {}まで歩いた。 {}は雨 {}",
    "ARTIFACT": _SHOPPING
    + "{}を使っています。 {}で見た {}が面白い {}の使い方 「{}」を買った。 {}？",
    PLAIN: _SHOPPING + "{}を使っています。 {}に行った {}が多い {}も良かったです。 {}の話",
}
