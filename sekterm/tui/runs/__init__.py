"""The Runs screen: every step, prompt and reply."""
