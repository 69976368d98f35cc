"""The desktop around the window: shortcuts and sound."""
