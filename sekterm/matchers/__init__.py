"""Structural and regular-expression rules, applied to one file."""
