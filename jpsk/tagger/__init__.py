"""Words to parts of speech, base forms and readings."""
