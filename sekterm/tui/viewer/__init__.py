"""Showing a text of any length, in colour. Nothing here knows about audits."""
