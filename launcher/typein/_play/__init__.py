"""Playing games: rounds, bots, the clock, matches and championships."""
