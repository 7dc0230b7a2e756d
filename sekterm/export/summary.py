"""The engine's own account of an audit: the summary until it is edited, and the method."""

from sekterm.core.coverage import Coverage
from sekterm.core.findings import Finding
from sekterm.core.report import by_severity
from sekterm.core.vocabulary import FindingStatus, Lane
from sekterm.core.wording import counted

_LANES = {
    Lane.FLOW: "followed untrusted data from its sources to dangerous calls",
    Lane.ROUTE: "compared the guards of the entry points",
    Lane.PATTERN: "matched structural rules",
    Lane.REGEX: "searched text for secrets or unsafe settings",
    Lane.DEPENDENCY: "compared pinned dependencies with the advisories at hand",
}
_CLOSED = {
    FindingStatus.ACCEPTED: "accepted as a risk",
    FindingStatus.FIXED: "fixed",
}


def summarise(name: str, findings: list[Finding], coverage: Coverage) -> str:
    still_open = [each for each in findings if each.status is FindingStatus.OPEN]
    if still_open:
        counts = [f"{n:,} {severity}" for severity, n in by_severity(still_open).items() if n]
        has = f"{counted(len(still_open), 'open finding')}: {_listed(counts)}"
    else:
        has = "no open finding. That is no proof that the code has no flaw"
    result = [f"The review of {name} has {has}."]
    for status, said in _CLOSED.items():
        if count := sum(each.status is status for each in findings):
            result.append(f"{counted(count, 'finding')} {'was' if count == 1 else 'were'} {said}.")
    return f"{' '.join(result)}\n\n{extent(coverage)}"


def extent(coverage: Coverage) -> str:
    if not coverage.scanned:
        return "The code has not been scanned."
    sentences = [f"The engine analysed {coverage.analysed} files."]
    if undecided := coverage.decided.total - coverage.decided.done:
        verb = "awaits" if undecided == 1 else "await"
        sentences.append(f"{counted(undecided, 'candidate')} still {verb} a decision.")
    if coverage.items.total:
        sentences.append(f"The auditor answered {coverage.items} checklist items.")
    if failed := [str(lane.lane) for lane in coverage.lanes if lane.error]:
        sentences.append(f"The {_listed(failed)} lane failed, so the results are incomplete.")
    return " ".join(sentences)


def describe_method(coverage: Coverage) -> list[str]:
    ran = [each.lane for each in coverage.lanes if not each.error and each.lane in _LANES]
    if any(gap.lane is Lane.DEPENDENCY and not gap.path for gap in coverage.gaps):
        ran = [lane for lane in ran if lane is not Lane.DEPENDENCY]
    method = ["The source code was reviewed without running it."]
    if ran:
        method.append(f"The engine {_listed([_LANES[lane] for lane in ran])}.")
    if coverage.judged.done:
        method.append(
            f"A language model judged {coverage.judged} candidates. "
            "Its verdicts are proposals, and the engine checked the lines that they cite."
        )
    else:
        method.append("No language model judged the candidates.")
    method.append(
        "A candidate is a lead. It is a finding only once the auditor, or a policy that the "
        "auditor set, has promoted it."
    )
    return method


def _listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"
