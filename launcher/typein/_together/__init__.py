"""Playing one round at several computers, with no window."""
