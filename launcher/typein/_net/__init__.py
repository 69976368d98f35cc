"""Links to a friend's computer, made by a spoken code. Nothing here knows about games."""
