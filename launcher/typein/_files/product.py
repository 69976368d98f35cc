"""What this program and its files are called."""

TITLE = "Type-In Arcade"
NAME = "typein-arcade"  # of the distribution, the user's folder, the window's class and the icon

# The endings of our own files, which the bundles register with the system.
ROUND_FILE, VARIANT_FILE, THEME_FILE = ".typein", ".typein-game", ".typein-theme"
CHAMPIONSHIP_FILE = ".championship"  # these stay among the saves, and are not registered
LARGEST_SAVE = 32 << 20  # bytes, of a round or a championship
