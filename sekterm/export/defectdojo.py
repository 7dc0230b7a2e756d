"""Send the report's SARIF to DefectDojo, through its re-import."""

import httpx2
import msgspec
from msgspec import Struct

from sekterm.core.errors import StepError
from sekterm.core.report import Report
from sekterm.core.vocabulary import FindingStatus
from sekterm.core.wording import counted
from sekterm.export import http
from sekterm.export.records import as_sarif

_OURS = "sekterm"
_IMPORT_PATIENCE = 10
"""The server answers only once it has imported every finding."""


class Upload(Struct, frozen=True):
    fields: dict[str, str]
    sarif: str
    notes: list[str]


class _Imported(Struct):
    test: int


def prepare(report: Report, name: str, close_missing: bool) -> Upload:
    project = report.project
    fields = {
        "scan_type": "SARIF",
        "product_type_name": _OURS,
        "product_name": name,
        "engagement_name": project.reference or _OURS,
        # Without a title, a re-import would land in the latest SARIF test of any tool.
        "test_title": _OURS,
        "auto_create_context": "true",
        # The server's default is to close whatever an upload does not repeat.
        "close_old_findings": "true" if close_missing else "false",
        "commit_hash": project.commit,
        "branch_tag": project.branch,
    }
    fates = {
        FindingStatus.ACCEPTED: "sent as active; accept the risk in DefectDojo too",
        FindingStatus.FALSE_POSITIVE: "sent marked as a false positive",
        FindingStatus.FIXED: "left out" + ("" if close_missing else "; --close-missing closes it"),
    }
    notes = [
        f"{counted(count, 'finding')} with the status {status}: {fate}."
        for status, fate in fates.items()
        if (count := len(report.having(status)))
    ]
    notes.append("The summary, chains, checklist results and coverage: not sent.")
    return Upload({key: value for key, value in fields.items() if value}, as_sarif(report), notes)


def send(url: str, upload: Upload) -> int:
    """Gives the id of the test that holds the findings."""
    endpoint = f"{url.removesuffix('/reimport-scan').removesuffix('/api/v2')}/api/v2/reimport-scan/"
    fields = dict(upload.fields)
    response = _post(endpoint, fields, upload.sarif)
    if response.status_code == 400 and "conflict" in response.text:
        # The product exists already, under a product type of the team's own.
        del fields["product_type_name"]
        response = _post(endpoint, fields, upload.sarif)
    if not response.is_success:
        raise http.refused(endpoint, response.status_code, response.text)
    try:
        return msgspec.json.decode(response.content, type=_Imported).test
    except msgspec.MsgspecError:
        raise StepError(
            f"{endpoint} did not answer as DefectDojo does. Check the address."
        ) from None


def _post(endpoint: str, fields: dict[str, str], sarif: str) -> httpx2.Response:
    try:
        return httpx2.post(
            endpoint,
            headers={"Authorization": f"Token {http.server_token()}", "Accept": "application/json"},
            data=fields,
            files={"file": ("sekterm.sarif", sarif.encode(), "application/json")},
            timeout=httpx2.Timeout(http.TIMEOUT, read=_IMPORT_PATIENCE * http.TIMEOUT),
            trust_env=http.may_use_proxy(endpoint),
        )
    except httpx2.HTTPError as error:
        raise http.unreachable(endpoint, error) from None
