"""Parse and evaluate graph queries."""
