"""A team in which one member has unreviewed memory on a pushed branch."""

from support.fields import get_field_values


def create_branch_author(team):
    """Return Ada's clone after she has pushed the branch `feature`.

    On main she recorded a constraint and rejected jQuery. On `feature` she retired the constraint and rejected Redux.
    """
    author = team.create_clone("ada")
    author.memory.remember("an old rule")
    author.memory.reject("jQuery", "dated")
    author.run_git("switch", "-qc", "feature")
    author.memory.reject("Redux", "too much ceremony", instead="zustand")
    author.memory.forget("an old rule")
    author.commit_file("code")
    author.run_git("push", "origin", "feature")
    return author


def get_redux_finding_levels(clone):
    findings = clone.memory.check(command="npm i redux")
    return get_field_values(findings, "level")


def create_agent_memory(clone):
    memory = clone.memory
    memory.is_agent_caller = True
    return memory
