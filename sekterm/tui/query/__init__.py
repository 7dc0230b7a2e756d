"""The Query screen: ask the graph, and read the results as flows."""
