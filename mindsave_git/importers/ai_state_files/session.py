"""Parse `session.lock`, a JSON object that names the current task and phase."""

import json

from mindsave_git.errors import BadInput
from mindsave_git.importers.ai_state_files.records import ActiveTaskRecord, Record
from mindsave_git.importers.result import ParseResult

TASK_KEY = "current_task"
PHASE_KEY = "current_phase"
# The scope label of the value of `KEY` is the value of `KEY_scope`.
SCOPE_KEY_SUFFIX = "_scope"


def parse_session_file(text: str, file_name: str, result: ParseResult) -> list[Record]:
    result.budget.add_json_text(text)
    try:
        session = json.loads(text.strip() or "{}")
    except ValueError, RecursionError:
        session = None
    if not isinstance(session, dict):
        raise BadInput(f"{file_name}: not a JSON object. Repair it or delete it.")
    values = {key.strip().lower(): str(value).strip() for key, value in session.items() if value}
    records: list[Record] = []
    if values.get(TASK_KEY):
        fields = {"label": result.redactor.redact_text(values[TASK_KEY])}
        records.append(ActiveTaskRecord(fields=fields, scope_label=values.get(TASK_KEY + SCOPE_KEY_SUFFIX, "")))
    if values.get(PHASE_KEY):
        fields = {"phase": result.redactor.redact_text(values[PHASE_KEY])}
        records.append(Record("snapshot", fields, scope_label=values.get(PHASE_KEY + SCOPE_KEY_SUFFIX, "")))
    return records
