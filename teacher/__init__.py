"""A slow, accurate neural parser that labels raw text for jpsk's own models to learn from."""
