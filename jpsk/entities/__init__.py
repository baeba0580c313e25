"""Finding names, dates, times, money and percentages."""
