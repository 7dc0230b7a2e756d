"""Work out what a candidate is recognised by, from the candidate and the tree's text alone."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from hashlib import blake2b

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Flow, Location
from sekterm.core.identity import Identity
from sekterm.core.vocabulary import Lane
from sekterm.store.database import pack
from sekterm.workflow.merge import kind_of
from sekterm.workflow.plain import PlainTexts, checksum, plain

CONTEXT_WIDTHS = (12, 48, 160)


class Identifier:
    def __init__(self, texts: PlainTexts, digests: Mapping[str, str]) -> None:
        self.texts = texts
        self.digests = digests
        self._identities: dict[str, Identity] = {}
        # Each candidate is kept beside its basis, so that no other object can take its `id`.
        self._prepared: dict[int, tuple[Candidate, str]] = {}

    def basis(self, found: Candidate) -> str:
        """A digest of everything that the identity is made from. It reads no file."""
        if prepared := self._prepared.get(id(found)):
            return prepared[1]
        paths = [found.location.path, *(at.path for flow in found.flows for at in places_of(flow))]
        digests = [self.digests.get(path, "") for path in paths]
        return blake2b(pack((found, digests)), digest_size=10).hexdigest()

    def prepare(self, reported: Iterable[Candidate], stored: Container[str]) -> None:
        """Read the files now, so that no transaction, and no decision, waits for them."""
        self._prepared.clear()
        self._prepared = {id(found): (found, self.basis(found)) for found in reported}
        for found, basis in self._prepared.values():
            if basis not in stored:
                self.identity(found, basis)

    def identity(self, found: Candidate, basis: str) -> Identity:
        if basis not in self._identities:
            self._identities[basis] = self._identify(found)
        return self._identities[basis]

    def _identify(self, found: Candidate) -> Identity:
        at = found.location
        text = self.texts.of(at.path)
        if found.lane is Lane.DEPENDENCY:
            # A new advisory for a package that was dismissed needs a new decision.
            sink, before, after = found.code, "", ""
            prints = {_digest(found.code, found.title, found.reason)}
        else:
            sink = text.span(at) or plain(found.code)
            before, after = text.around(at, CONTEXT_WIDTHS[-1])
            prints = {_digest(sink)}
        # Only the engine's own flows count: another tool or model must not reopen a decision.
        flows = found.flows if found.lane is Lane.FLOW else ()
        prints.update(map(self._print, flows))
        checks = (check for flow in flows for check in flow.checks)
        outcomes = ((_digest(self._span(check.location)), check.outcome) for check in checks)
        return Identity(
            kind=kind_of(found),
            path=at.path,
            line=at.line,
            function=found.function,
            text=_digest(sink),
            before=tuple(checksum(before[-width:]) for width in CONTEXT_WIDTHS),
            after=tuple(checksum(after[:width]) for width in CONTEXT_WIDTHS),
            prints=tuple(sorted(prints)),
            digest=self.digests.get(at.path, ""),
            substance=self._substance(found.flows) if found.lane is Lane.FLOW else "",
            outcomes=tuple(dict.fromkeys(outcomes)),
        )

    def _print(self, flow: Flow) -> str:
        # A check that has stopped guarding the sink is still there, word for word.
        outcomes = (str(check.outcome) for check in flow.checks)
        return _digest(*map(self._span, places_of(flow)), *outcomes)

    def _substance(self, flows: tuple[Flow, ...]) -> str:
        paths = {at.path for flow in flows for at in places_of(flow)}
        sources = sorted(self._span(step.location) for flow in flows for step in flow.steps[:1])
        return _digest(*sources, *sorted(str(self.texts.of(path).substance) for path in paths))

    def _span(self, at: Location) -> str:
        return self.texts.of(at.path).span(at)


def places_of(flow: Flow) -> list[Location]:
    """All the code that a flow rests on: its steps, its checks, and the checks' functions."""
    places = [step.location for step in flow.steps]
    for check in flow.checks:
        places += [check.location, check.definition] if check.definition else [check.location]
    return places


def carry_prints(new: Identity, old: Identity) -> Identity:
    """Keep the old prints when only the layout changed, which can add or hide a flow's steps."""
    if new.prints != old.prints and (new.prints == old.actual or _reformatted(new, old)):
        return replace(new, prints=old.prints, actual=new.prints)
    return new


def _reformatted(new: Identity, old: Identity) -> bool:
    """Indentation is more than layout where it takes a sink out from under its check."""
    known = dict(old.outcomes)
    turned = (check in known for check, _ in set(new.outcomes).difference(old.outcomes))
    return bool(new.substance) and new.substance == old.substance and not any(turned)


class Mint:
    """Gives ids that a fresh project would give the same code, wherever its lines have moved."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._twins: Counter[tuple[str, ...]] = Counter()

    def new_id(self, identity: Identity) -> str:
        parts = (identity.kind, identity.path, identity.function, identity.text)
        while True:
            self._twins[parts] += 1
            minted = _digest(*parts, str(self._twins[parts]), size=5)
            if minted not in self._taken:
                self._taken.add(minted)
                return minted


def _digest(*parts: str, size: int = 4) -> str:
    # Short on purpose: the code may be a secret, and a longer digest could confirm a guess.
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=size).hexdigest()
