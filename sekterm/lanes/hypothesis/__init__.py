"""The hypothesis lane: a model proposes what is particular to one tree, and the engine runs it."""
