"""The model card's command: python -m jpsk.experiments.rebuild"""

from jpsk.training.rebuild import rebuild

if __name__ == "__main__":
    rebuild()
