"""What this program is called."""

TITLE = "Type-In Arcade"
NAME = "typein-arcade"  # of the distribution, the user's folder, the window's class and the icon

# The endings of our own files, which the bundles register with the system.
ROUND_FILE, VARIANT_FILE, THEME_FILE = ".typein", ".typein-game", ".typein-theme"
