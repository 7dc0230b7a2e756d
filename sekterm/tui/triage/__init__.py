"""The Triage screen: the queue, and all that a decision needs beside it."""
