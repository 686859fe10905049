"""Uses a language model behind an OpenAI-compatible endpoint as a reasoner or as a reader."""
