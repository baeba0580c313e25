"""Learning from a user's corrections, and choosing the sentences that are worth correcting."""
