"""The plugin contract. Plugins import these names from `typein`."""
