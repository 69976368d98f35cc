"""Adding, removing and starting plugins."""
