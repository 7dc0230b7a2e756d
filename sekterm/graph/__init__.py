"""Resolve names and calls across files, and cache the work done on each file."""
