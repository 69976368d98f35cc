"""What this program is called."""

TITLE = "Type-In Arcade"
NAME = "typein-arcade"  # of the distribution, the user's folder, the window's class and the icon
