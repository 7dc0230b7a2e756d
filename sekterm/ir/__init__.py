"""Instructions and the value flow inside one function."""
