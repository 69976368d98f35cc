"""The player's language."""
