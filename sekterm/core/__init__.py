"""Records, settings, errors, decoding and safe text."""
