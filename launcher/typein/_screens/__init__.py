"""The launcher's screens, built from the toolkit. They know no window system."""
