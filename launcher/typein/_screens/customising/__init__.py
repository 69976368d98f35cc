"""The screens that change settings, keys, themes and plugins."""
