"""Choosing a model, and asking it. Nothing here runs until the auditor asks."""
