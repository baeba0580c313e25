"""A Japanese word segmenter and bunsetsu dependency parser on the Power Set Kernel."""
