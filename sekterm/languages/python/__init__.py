"""Python, with Python 2 and notebooks."""
