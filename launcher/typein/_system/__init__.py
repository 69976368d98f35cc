"""Other processes, and the clock."""
