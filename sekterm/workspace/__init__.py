"""Confined, read-only access to the audited tree."""
