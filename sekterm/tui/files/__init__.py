"""The Files screen: browse the code, and see what has been read."""
