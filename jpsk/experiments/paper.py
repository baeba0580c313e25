"""The figures that Kudo and Matsumoto print, in their Tables 1 to 5 and section 5."""

from typing import NamedTuple

DEGREE = 3
SIGMAS = 0.1, 0.05, 0.01, 0.005, 0.001, 0.0005, 0.0001
XIS = 1, 2, 3, 4


class Statistics(NamedTuple):
    """A column of Table 1."""

    examples: int
    support_vectors: int
    positive: int
    negative: int
    features: int
    mean_set_size: float
    mean_holders: float  # B, the mean of |h(i)|


class Row(NamedTuple):
    """One classifier's line in Tables 2 to 5."""

    seconds: float  # for a sentence
    accuracy: float
    subsets: int | None = None
    trie_bytes: int | None = None


class Figures(NamedTuple):
    """One task's share of the tables, whether printed or measured."""

    statistics: Statistics
    by_sigma: dict[float, Row]
    by_xi: dict[int, Row]
    pski: Row
    pskb: Row

    def speed_up(self, row: Row) -> float:
        return self.pskb.seconds / row.seconds


FILTERED_SIGMA = {"JWS": 0.005, "JDP": 0.0005}  # of Tables 4 and 5
CLAIMED_SPEED_UP = {"JWS": 280, "JDP": 30}  # in the text; the tables give 259 and 29
PAPER = {
    "JWS": Figures(
        Statistics(265_413, 57_672, 28_440, 29_232, 11_643, 11.73, 58.13),
        {
            0.1: Row(0.0009, 96.09, 21_118),
            0.05: Row(0.0014, 97.36, 84_409),
            0.01: Row(0.0028, 97.93, 1_228_035),
            0.005: Row(0.0033, 97.95, 2_327_599),
            0.001: Row(0.0039, 97.94, 4_392_993),
            0.0005: Row(0.0041, 97.94, 4_820_714),
            0.0001: Row(0.0042, 97.94, 5_206_639),
        },
        {
            1: Row(0.0033, 97.95, 2_327_599, 111_000_000),
            2: Row(0.0030, 97.83, 954_840),
            3: Row(0.0030, 97.83, 591_793),
            4: Row(0.0029, 97.83, 421_463),
        },
        pski=Row(0.4989, 97.94),
        pskb=Row(0.8535, 97.94),
    ),
    "JDP": Figures(
        Statistics(110_355, 34_996, 17_528, 17_468, 28_157, 17.63, 21.92),
        {
            0.1: Row(0.0013, 82.02, 7_289),
            0.05: Row(0.0020, 86.27, 30_523),
            0.01: Row(0.0050, 88.91, 739_147),  # printed as "73,9147"
            0.005: Row(0.0067, 89.05, 1_924_221),
            0.001: Row(0.0092, 89.26, 6_686_737),
            0.0005: Row(0.0097, 89.29, 8_262_428),
            0.0001: Row(0.0101, 89.29, 9_846_092),
        },
        {
            1: Row(0.0097, 89.29, 8_262_428, 391_000_000),
            2: Row(0.0074, 89.34, 2_450_855),
            3: Row(0.0069, 89.31, 1_360_019),
            4: Row(0.0065, 89.25, 945_286),
        },
        pski=Row(0.0226, 89.29),
        pskb=Row(0.2848, 89.29),
    ),
}
