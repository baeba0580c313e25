"""From weights to scores and classes: trained models and their compiled loops."""
