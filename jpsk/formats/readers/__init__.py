"""One reader for each format. All are plain Python, and give annotations."""
