"""Bind library models, find routes, solve, and rebuild flows."""
