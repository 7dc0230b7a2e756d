"""Seeded damage to a text: tokens are cut, repeated, or pasted from elsewhere in it."""

import re


def damaged(text, chance, extra=()):
    tokens = re.findall(r"\w+|\s+|.", text)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(tokens))
        if chance.random() < 0.4 and tokens[at].isidentifier():
            # The text still parses, so the damage reaches what comes after the parser.
            tokens[at] = chance.choice([*filter(str.isidentifier, tokens), *extra])
        else:
            pasted = chance.choices([*tokens, *extra], k=chance.randint(0, 2))
            tokens[at : at + chance.randint(0, 3)] = pasted
    return "".join(tokens)
