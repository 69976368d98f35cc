"""The desktop around the window: shortcuts, sound and the log."""
