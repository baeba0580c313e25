"""The stage that gives a parsed batch its frames."""

from jpsk.frames.attributes import describe
from jpsk.frames.model import FrameModel
from jpsk.trees.batch import Batch
from jpsk.trees.layers import Frames


class FrameStage:
    Model = FrameModel

    def __init__(self, model: FrameModel) -> None:
        self.model = model

    def __call__(self, batch: Batch) -> Frames:
        return self.model.frames(describe(batch))
