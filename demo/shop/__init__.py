"""Corner Shop."""
