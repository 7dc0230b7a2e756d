"""Every command. A module is imported only when one of its commands runs."""

from typing import NamedTuple


class Command(NamedTuple):
    words: str
    target: str
    """`module:function`, within this package."""
    summary: str


WORKSTATION = Command("", "workstation:workstation", "Open the workstation on a tree")

SECTIONS = {
    "Find": (
        Command("demo", "workstation:demo", "Open the workstation on a small sample app"),
        Command("scan", "scan:scan", "Run the deterministic lanes and store the candidates"),
        Command("triage", "triage:triage", "Have a model judge the candidates"),
        Command("import", "imports:import_log", "Bring another tool's SARIF into the queue"),
        Command("routes", "routes:routes", "List the entry points, with their guards"),
        Command("query", "query:query", "Run a graph query"),
        Command("variants", "query:variants", "Find code like a candidate's or a finding's"),
        Command("presets", "query:presets", "List the saved queries that scans run"),
    ),
    "Decide": (
        Command("candidates", "candidates:candidates", "List the queue"),
        Command("show", "show:show", "Show one candidate with its evidence"),
        Command("promote", "decide:promote", "Make findings of candidates"),
        Command("reject", "decide:reject", "Reject candidates, with a reason"),
        Command("defer", "decide:defer", "Mark candidates as seen, to decide later"),
        Command("reopen", "decide:reopen", "Make deferred or rejected candidates open again"),
        Command("undo", "decide:undo", "Take back the latest decision of any kind"),
        Command("log", "decide:log", "List the decisions, with who made each and when"),
        Command("checklist", "checklist:checklist", "List the checklists' items and outcomes"),
        Command("checklist set", "checklist:set_outcome", "Answer an item"),
        Command("checklist propose", "proposals:propose", "Have a model propose an outcome"),
        Command("checklist accept", "proposals:accept", "Answer an item as a model proposed"),
        Command("checklist show", "checklist:show", "Show an item and the places to look at"),
        Command("checklist dismiss", "checklist:dismiss", "Mark a whole checklist not applicable"),
        Command("checklist domains", "checklist:domains", "List the checklists, or add one"),
    ),
    "Read": (
        Command("note", "marks:note", "Write a note on a candidate or on any line"),
        Command("bookmark", "marks:bookmark", "Add or remove a bookmark"),
        Command("notes", "marks:notes", "List the notes and bookmarks"),
        Command("read", "marks:read", "Mark lines, files or routes as read"),
        Command("unread", "marks:unread", "List the riskiest code that you have not read"),
        Command("teach", "teach:teach", "Name a sanitiser, source, sink or guard"),
        Command("lessons", "teach:lessons", "List what the engine was taught"),
        Command("coverage", "coverage:coverage", "Show what was analysed, read and answered"),
    ),
    "Record": (
        Command("findings", "findings:findings", "List the findings"),
        Command("finding show", "findings:show", "Show a finding, its provenance and history"),
        Command("finding add", "finding:add", "Record a finding that you made by reading"),
        Command("finding edit", "finding:edit", "Change a finding's text, score or locations"),
        Command("finding status", "finding:status", "Set a finding's status"),
        Command("finding proposal", "finding:proposal", "Accept or dismiss a proposed status"),
        Command("finding merge", "finding:merge", "Fold duplicates into one finding"),
        Command("finding delete", "finding:delete", "Remove a finding"),
        Command("retest", "findings:retest", "Compare each finding with the latest scan"),
    ),
    "Deliver": (
        Command("report", "report:report", "Write the report"),
        Command("summary", "report:summary", "Show or replace the report's summary"),
        Command("push", "push:push", "Send the audit to the team server or DefectDojo"),
        Command("pull", "pull:pull", "Fetch the team's checklists, standards and rules"),
        Command("gate", "gate:gate", "Pass or fail for a pipeline"),
        Command("mcp", "mcp:serve", "Serve a coding agent over stdio"),
        Command("agents-md", "mcp:agents_md", "Print the section for an AGENTS.md"),
    ),
    "Manage": (
        Command("projects", "projects:projects", "List the projects, with posture and trend"),
        Command("project show", "projects:show", "Show a project's details and trend"),
        Command("project set", "projects:set_details", "Change a project's details"),
        Command("project copy", "projects:copy", "Write a project as one file"),
        Command("project delete", "projects:delete", "Erase a project, with its cached code"),
        Command("runs", "runs:runs", "List the runs"),
        Command("run show", "runs:show", "Show a run's steps, prompts and replies"),
        Command("run replay", "runs:replay", "Repeat a run from its stored replies"),
        Command("model setup", "model:setup", "Choose a model"),
        Command("model check", "model:check", "Test the model's endpoint"),
        Command("model calibrate", "model:calibrate", "Measure how well the model judges"),
        Command("advisories import", "advisories:import_advisories", "Add OSV advisories"),
        Command("advisories update", "advisories:update", "Download the current advisories"),
        Command("advisories status", "advisories:status", "Show the advisories' number and age"),
        Command("library list", "library:list_entries", "List rules, checklists and standards"),
        Command("library show", "library:show", "Print entries of the library as a pack"),
        Command("library test", "library:test", "Run the examples of every rule and model"),
        Command("library import", "library:import_pack", "Add a pack to the library"),
        Command("library enable", "library:enable", "Turn entries of the library on"),
        Command("library disable", "library:disable", "Turn entries of the library off"),
        Command("standards", "standards:standards", "Show the standards that apply"),
    ),
}

COMMANDS = {command.words: command for section in SECTIONS.values() for command in section}
