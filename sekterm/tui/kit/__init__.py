"""Widgets, keys and dialogs that know nothing about audits."""
