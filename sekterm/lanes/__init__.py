"""Producers of candidates."""
