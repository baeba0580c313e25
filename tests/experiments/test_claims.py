import pytest

from jpsk.experiments.claims import judge, lossless_sigma
from jpsk.experiments.measuring import Experiment, ExperimentSettings
from jpsk.experiments.paper import PAPER


def verdicts(disagreements=0, **jws_changes):
    """The claims, judged from the paper's own figures with some of them changed."""
    figures = PAPER | {"JWS": PAPER["JWS"]._replace(**jws_changes)}
    experiments = {
        name: Experiment(f, ExperimentSettings(1, False, 1, 1), 1, 1, 1, 10, disagreements)
        for name, f in figures.items()
    }
    return {claim.statement: claim.held for claim in judge(experiments)}


def test_the_papers_figures_bear_out_its_claims():
    held = verdicts()
    assert held["JWS: ξ = 2 lowers accuracy"] and held["JDP: ξ = 2 raises accuracy"]
    assert held["PSKI gains more in JDP than in JWS"]
    assert held["JWS: at that σ, PSKE is 280× as fast as PSKB"]
    assert [lossless_sigma(figures) for figures in PAPER.values()] == [0.01, 0.001]


@pytest.mark.parametrize(
    ("change", "statement"),
    [
        ({"disagreements": 1}, "PSKI decides as PSKB does"),
        ({"pski": PAPER["JWS"].pskb}, "PSKI is 1.7× as fast as PSKB"),
        ({"pskb": PAPER["JWS"].pskb._replace(accuracy=97)}, "accuracy reaches 97.94%"),
        (
            {"pskb": PAPER["JWS"].pskb._replace(accuracy=99)},
            "some σ loses at most 0.05 points of accuracy",
        ),
    ],
)
def test_a_worse_figure_fails_its_claim(change, statement):
    assert verdicts()[f"JWS: {statement}"]
    assert not verdicts(**change)[f"JWS: {statement}"]
