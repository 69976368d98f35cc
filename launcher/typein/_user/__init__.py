"""What a player keeps: settings, keys, saves and scores."""
