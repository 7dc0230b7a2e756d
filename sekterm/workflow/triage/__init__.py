"""The model's steps: each proposes, and the engine validates what it proposed."""
