"""Find the routes of a program, what guards them and what they reach."""
