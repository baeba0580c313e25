"""The closed list of words that UD's validator accepts as Japanese auxiliaries."""

from functools import cache

import numpy as np

from jpsk.jit import Array
from jpsk.kernel.sets import Vocabulary
from jpsk.text.symbols import symbol_of
from jpsk.ud.labels import ROLES, roles
from jpsk.ud.spellings import LISTED_SPELLINGS

_COPULAS = (
    "だ です じゃ や なり ずら である でない ではない ではありません じゃない でもある のだ のです"
    " のである のではない にすぎない に過ぎない に違いない"
)
_OTHERS = (
    "う き けり ごとし さす させる しめる じ す ず せる そう た たい たがる たげる たり たる ちまう"
    " ちゃう ちゃる つう てく てる てらっしゃる できる とく とらす とる ない なんだ ぬ はる へん"
    " べし まい まじ ます みたい む やがる やす よう ようだ よらす よる らし らしい らる られる り"
    " れる がましい 下さる 出来る 易い 様 欲しい 為さる 為る 無い 臭い 致す 良い 辛い 難い 頂く"
    # Long units
    " かもしれない かもしれません ことがある ことができない ことができる こととなる ことにする"
    " ことになる ことはない こともある こともない ざるを得ない しかない ずにはいられない たらいい"
    " つつある てある ていく ていただく ている ておく ておる てくださる てくる てくれる てしまう"
    " てたまらない てならない てはいけない てはならない てほしい てみる てもいい てもらう てやる"
    " て仕方がない て仕様がない ないではいられない なくてはならない なければならない"
    " にほかならない ねばならない ばいい までもない わけにはいかない"
)
COPULAS, OTHERS = _COPULAS.split(), _OTHERS.split()
AS_AUXILIARY = roles(role for role in ROLES if role.upos == "AUX")
_AS_COPULA = roles(role for role in ROLES if role.relation == "cop")


@cache
def forbidden_roles() -> Array:
    """A `Vocabulary`'s table, from a base form to the roles of AS_AUXILIARY that it may not have.

    A word that is not listed gets UNKNOWN, in which every bit is set.
    """
    bases = [*COPULAS, *OTHERS, *LISTED_SPELLINGS]
    masks = [0 if LISTED_SPELLINGS.get(base, base) in COPULAS else _AS_COPULA for base in bases]
    return Vocabulary.of(np.array(list(map(symbol_of, bases))), np.array(masks)).table
