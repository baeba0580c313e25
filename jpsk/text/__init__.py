"""Character classes, normalising with offsets, and sentence splitting."""
