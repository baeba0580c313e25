"""Where sentences end, by rule: at stops, face marks and line breaks, but not inside brackets."""
