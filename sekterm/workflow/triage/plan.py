"""All that decides what a triage asks. It is stored, so that the run can resume and replay."""

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.triage import TriageOptions
from sekterm.evidence.pack import Pack
from sekterm.library.prompts import Prompts
from sekterm.llm.endpoint import Endpoint


class Plan(Struct, frozen=True, kw_only=True):
    """It names models and never their endpoints, which are not to be read from a project."""

    options: TriageOptions
    model: str
    sceptic_model: str
    window: int
    cvss_version: str
    prompts: Prompts


class Models(Struct, frozen=True):
    verdict: Endpoint
    sceptic: Endpoint

    @classmethod
    def offline(cls, plan: Plan) -> Models:
        names = (plan.model, plan.sceptic_model)
        return cls(*(Endpoint(base_url="", model=name, window=plan.window) for name in names))


class Subject(Struct, frozen=True):
    """A candidate or a finding, under its own id, with its evidence."""

    candidate: Candidate
    pack: Pack
    skipped: str = ""
    """Why it is not sent to the model."""

    @property
    def id(self) -> str:
        return self.candidate.id
