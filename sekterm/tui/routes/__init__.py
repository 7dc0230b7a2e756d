"""The Routes screen: the attack surface."""
