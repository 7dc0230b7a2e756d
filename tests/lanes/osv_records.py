"""Made-up advisories in the OSV format."""

import json
import zipfile

CRITICAL = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"


def record(id, name, fixed, ecosystem="PyPI", **fields):
    events = [{"introduced": "0"}, *([{"fixed": fixed}] if fixed else [])]
    package = {"ecosystem": ecosystem, "name": name}
    affected = {"package": package, "ranges": [{"type": "ECOSYSTEM", "events": events}]}
    dated = {"id": id, "modified": "2024-01-02T00:00:00Z", "summary": f"A flaw in {name}"}
    return {**dated, "affected": [affected], **fields}


def write_zip(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for each in records:
            archive.writestr(f"{each['id']}.json", json.dumps(each))
    return path
