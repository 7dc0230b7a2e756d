"""The rules of decisions, findings, coverage and the gate."""
