"""Finding the words to translate, and keeping gettext's files in step with them."""
