"""Read the SARIF logs of other tools, for the import lane."""
