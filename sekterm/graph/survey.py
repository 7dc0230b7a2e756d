"""All the work on one file that needs no other file. It runs in a worker process."""

from hashlib import sha256

import msgspec

from sekterm.core.errors import InputError
from sekterm.core.files import FileCoverage, FileStatus, Gap, GapKind, Role, TreeFile
from sekterm.core.text import decode
from sekterm.core.vocabulary import Lane
from sekterm.graph.jobs import Depth, Job, Survey, unread
from sekterm.graph.texts import Texts
from sekterm.ir.build import build_unit
from sekterm.ir.masking import mask_constants
from sekterm.languages.registry import FRONT_ENDS, lower
from sekterm.languages.syntax import RunawayParse
from sekterm.library.rule import RuleSet
from sekterm.matchers.file import FileMatcher
from sekterm.workspace.roles import role_from_text
from sekterm.workspace.tree import Workspace

LARGEST_PARSED_BYTES = 5_000_000


class Surveyor:
    def __init__(self, workspace: Workspace, rules: RuleSet, flow: bool) -> None:
        self._workspace = workspace
        self._matcher = FileMatcher(rules)
        self._lanes = {rule.lane for rule in rules.rules}
        self._flow = flow
        enabled = [rule for rule in rules.rules if rule.secret]
        self._finds_secrets = bool(enabled) and len(enabled) >= len(rules.secrets)

    def texts(self) -> Texts:
        return Texts(self._workspace, self._matcher.mask)

    def survey(self, job: Job) -> Survey | None:
        """None if the content is the one that the job names."""
        file = job.file
        try:
            data = self._workspace.read_bytes(file.path)
        except InputError as error:
            return unread(file, str(error).removeprefix(f"Cannot read {file.path}: ").rstrip("."))
        digest = sha256(data).hexdigest()[:32]
        if digest == job.digest:
            return None
        text = decode(data)
        if "\0" in text[:8000] and file.language not in FRONT_ENDS:
            return unread(file, "binary")
        role = role_from_text(file, text)
        reason = _left_out(role, job.depth, len(data))
        survey, trouble = Survey(FileCoverage(file.path, FileStatus.SKIPPED)), ""
        if not reason and self._flow and file.language in FRONT_ENDS:
            # This parse is bounded and that of the pattern rules is not, so it goes first.
            try:
                trouble = self._lower(file, text, survey)
            except RunawayParse:
                reason = "too many syntax errors to parse: searched for secrets only"
                message = "It has too many syntax errors to parse."
                survey.gaps = (Gap(Lane.FLOW, GapKind.FAILED, message, file.path),)
        matches = self._matcher.match(file, text, secrets_only=bool(reason))
        # The unit is cached, and no secret may be. Few files have one, so lowering twice is cheap.
        searched = self._finds_secrets and not matches.candidates
        if survey.unit and not searched and (masked := self._matcher.mask(text)) != text:
            self._lower(file, text, survey, masked)
        survey.candidates, survey.gaps = matches.candidates, matches.gaps + survey.gaps
        lanes = self._lanes & {Lane.REGEX} if reason else self._lanes
        lanes = lanes | {Lane.FLOW, Lane.ROUTE} if survey.unit else lanes
        status = FileStatus.SKIPPED if reason else FileStatus.ANALYSED
        if not reason and (trouble or matches.gaps):
            status, reason = FileStatus.PARTIAL, trouble or matches.gaps[0].message
        lines = text.count("\n") + (text[-1:] not in ("", "\n"))
        ordered = tuple(lane for lane in Lane if lane in lanes)
        survey.coverage = FileCoverage(
            file.path, status, reason, file.language, role, lines, ordered, digest
        )
        return survey

    def _lower(self, file: TreeFile, text: str, survey: Survey, masked: str = "") -> str:
        """Give the survey its unit, and say what keeps that from being whole."""
        source = text.encode(errors="replace")
        try:
            module = mask_constants(lower(source, file.path, file.language), text, masked)
            unit = build_unit(module, len(source))
            survey.unit = msgspec.msgpack.encode(unit)
        except RunawayParse:
            raise
        except Exception as error:  # One file's trouble must not end the scan.
            deep = isinstance(error, RecursionError)
            cause = "it is nested too deeply" if deep else f"the front end failed ({error!r})"
            reason = f"no flow analysis: {cause}"
            survey.gaps += (Gap(Lane.FLOW, GapKind.FAILED, f"There was {reason}.", file.path),)
            return reason
        survey.namespace, survey.imports = unit.namespace, (*unit.imports, *unit.wildcards)
        if not module.errors:
            return ""
        line = source.count(b"\n", 0, module.errors[0]) + 1
        return f"old or unknown syntax at line {line}; the rest was analysed"


def _left_out(role: Role, depth: Depth, size: int) -> str:
    if size > LARGEST_PARSED_BYTES:
        return f"larger than {LARGEST_PARSED_BYTES // 10**6} MB: searched for secrets only"
    needed = {Role.SOURCE: Depth.SOURCE, Role.MINIFIED: Depth.EVERYTHING}.get(role, Depth.IMPORTED)
    if depth >= needed:
        return ""
    return f"{'not parsed' if role is Role.SOURCE else role}: searched for secrets only"
