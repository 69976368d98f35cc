"""Share codes, today's challenge, and opening what other people send."""
