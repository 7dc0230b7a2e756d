"""The source agent: a bounded loop in which a model reads the tree and reports logic flaws."""
