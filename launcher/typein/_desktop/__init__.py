"""The desktop around the window: shortcuts, file types and sound."""
