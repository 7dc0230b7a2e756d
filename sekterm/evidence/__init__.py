"""Build evidence packs and verify citations."""
