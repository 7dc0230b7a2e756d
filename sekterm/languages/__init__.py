"""Syntax to IR, one front end for each language."""
