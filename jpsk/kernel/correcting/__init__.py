"""Changing a trained model so that it answers some rows as it is told, and others as before."""
