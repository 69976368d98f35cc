"""Share codes, variants and today's challenge."""
