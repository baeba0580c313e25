"""What Japanese grammar settles by rule: tag sets, word-level relations and negation."""
