"""What the stages hand on: flat arrays for a batch, and Python objects at the edge."""
