"""The field-by-field merge of two versions of an entry."""

from hypothesis import given
from hypothesis import strategies as st

from mindsave_git.entries.merge import list_new_items, merge_entry, merge_scope_copies
from mindsave_git.entries.models import validate_entry

CREATED = "2027-01-01T00:00:00.000000Z"
EARLIER = "2027-01-02T00:00:00.000000Z"
LATER = "2027-01-03T00:00:00.000000Z"
FUTURE = "2999-01-01T00:00:00.000000Z"
ENTRY_REVIEW = {"author": "Bo <bo@example.com>", "branch": "feature", "term": ""}
TERM_REVIEW = {"author": "Bo <bo@example.com>", "branch": "feature", "term": "ioredis"}


def create_failure(**fields):
    return validate_entry({"id": "redis", "kind": "failure", "name": "Redis", "created": CREATED, **fields}, "test")


def create_rejection(rejection_id, time=EARLIER):
    return {"id": rejection_id, "time": time}


def test_change_on_one_side_is_taken():
    base = create_failure(reason="old")
    changed = create_failure(reason="new")

    assert merge_entry(base, base, changed) == changed
    assert merge_entry(base, changed, base) == changed


def test_deletion_of_an_unchanged_entry_is_taken():
    base = create_failure()

    assert merge_entry(base, base, None) is None
    assert merge_entry(base, None, base) is None


def test_modification_wins_over_deletion():
    changed = create_failure(reason="new")

    assert merge_entry(create_failure(), None, changed) == changed
    assert merge_entry(create_failure(), changed, None) == changed


def test_changes_to_different_fields_are_combined_without_a_conflict():
    ours = create_failure(reason="slow", edited={"reason": EARLIER})
    theirs = create_failure(pinned=True, edited={"pinned": LATER})
    conflicts = []

    merged = merge_entry(create_failure(), ours, theirs, conflicts)

    assert merged == create_failure(reason="slow", pinned=True, edited={"pinned": LATER, "reason": EARLIER})
    assert conflicts == []


def test_later_edit_of_a_field_wins_and_the_other_is_reported():
    ours = create_failure(reason="second", edited={"reason": LATER})
    theirs = create_failure(reason="first", edited={"reason": EARLIER})
    conflicts = []

    merged = merge_entry(create_failure(reason="base"), ours, theirs, conflicts)

    assert merged == ours
    assert conflicts == ["redis: both sides changed reason; kept the later 'second' over 'first'"]


def test_empty_default_loses_to_an_older_value():
    conflicts = []

    merged = merge_entry(None, create_failure(reason="slow"), create_failure(created=LATER), conflicts)

    assert merged == create_failure(reason="slow")
    assert conflicts == []


def test_explicitly_cleared_field_wins_if_it_is_later():
    cleared = create_failure(edited={"reason": LATER})

    assert merge_entry(None, create_failure(reason="slow"), cleared) == cleared


def test_lists_keep_additions_and_removals_of_both_sides():
    base = create_failure(alternatives=["kept", "removed by us", "removed by them"])
    ours = create_failure(alternatives=["kept", "removed by them", "added by us"])
    theirs = create_failure(alternatives=["kept", "removed by us", "added by them"])

    assert merge_entry(base, ours, theirs)["alternatives"] == ["kept", "added by us", "added by them"]


def test_repeat_count_is_the_distinct_rejections_plus_the_larger_carried_count():
    ours = create_failure(carried=2, rejections=[create_rejection("shared"), create_rejection("ours", LATER)])
    theirs = create_failure(carried=5, rejections=[create_rejection("shared"), create_rejection("theirs")])

    merged = merge_entry(None, ours, theirs)

    assert [rejection["id"] for rejection in merged["rejections"]] == ["shared", "theirs", "ours"]
    assert merged["repeat_count"] == 8


def test_rejection_by_the_user_wins_over_a_later_one_by_a_test():
    ours = create_failure(rejected_by="user", edited={"rejected_by": EARLIER})
    theirs = create_failure(rejected_by="test", edited={"rejected_by": LATER})

    assert merge_entry(create_failure(rejected_by="agent"), ours, theirs)["rejected_by"] == "user"


def test_rejection_that_the_retiring_side_had_not_seen_revives_the_entry():
    retired = create_failure(retired=True, replaced_by="valkey", edited={"retired": LATER})
    rejected_again = create_failure(rejections=[create_rejection("new")])

    merged = merge_entry(create_failure(), retired, rejected_again)

    assert merged["retired"] is False
    assert merged["replaced_by"] == ""


def test_retirement_survives_an_unrelated_edit():
    merged = merge_entry(create_failure(), create_failure(retired=True), create_failure(reason="slow"))

    assert merged["retired"] is True


def test_acceptance_on_one_side_clears_the_entry_review_but_not_a_new_term_review():
    base = create_failure(pending=[ENTRY_REVIEW])
    extended = create_failure(pending=[ENTRY_REVIEW, TERM_REVIEW])

    assert merge_entry(base, create_failure(), extended)["pending"] == [TERM_REVIEW]


def test_unknown_field_survives_a_merge():
    merged = merge_entry(create_failure(), create_failure(reason="slow"), create_failure(future_field="value"))

    assert merged["future_field"] == "value"


@given(st.data())
def test_both_clones_compute_the_same_merge(data):
    versions = st.fixed_dictionaries(
        {
            "reason": st.sampled_from(["", "slow", "large"]),
            "retired": st.booleans(),
            "carried": st.integers(0, 3),
            "edited": st.dictionaries(st.sampled_from(["reason", "retired"]), st.sampled_from([EARLIER, LATER])),
            "alternatives": st.lists(st.sampled_from("abc"), unique=True),
        }
    )
    base = create_failure(**data.draw(versions))
    ours = create_failure(author="Ada", **data.draw(versions))
    theirs = create_failure(author="Bo", **data.draw(versions))

    assert merge_entry(base, ours, theirs) == merge_entry(base, theirs, ours)


def test_copies_in_two_scopes_are_read_as_one_entry():
    copies = {"global": create_failure(alternatives=["b"]), "project": create_failure(alternatives=["a"])}

    merged = merge_scope_copies(copies)

    assert merged == {**create_failure(alternatives=["a", "b"]), "scope": "project", "scopes": ["project", "global"]}


def test_retired_private_copy_hides_the_other_copies():
    merged = merge_scope_copies({"project": create_failure(), "private": create_failure(retired=True)})

    assert merged == {**create_failure(retired=True), "scope": "private", "scopes": ["private"]}


def test_retired_project_copy_leaves_the_global_copy_current():
    merged = merge_scope_copies({"project": create_failure(retired=True), "global": create_failure()})

    assert merged == {**create_failure(), "scope": "global", "scopes": ["global"]}


def test_new_items_ignore_case_width_and_whitespace():
    assert list_new_items(["css  modules", "ＳＡＳＳ", "Less"], ["CSS Modules", "sass"]) == ["Less"]


def test_edit_with_a_future_time_loses_to_an_edit_with_a_past_time():
    ours = create_failure(reason="clock ahead", edited={"reason": FUTURE})
    theirs = create_failure(reason="correct clock", edited={"reason": EARLIER})

    assert merge_entry(create_failure(), ours, theirs) == theirs


def test_edit_replaces_the_future_time_of_the_value_that_it_changed():
    base = create_failure(reason="clock ahead", edited={"reason": FUTURE})
    ours = create_failure(reason="corrected", edited={"reason": EARLIER})
    theirs = create_failure(reason="clock ahead", pinned=True, edited={"reason": FUTURE})

    assert merge_entry(base, ours, theirs)["edited"] == {"reason": EARLIER}


def create_constraint(**fields):
    return validate_entry({"id": "a", "kind": "constraint", "text": "a", "created": CREATED, **fields}, "test")


def test_checks_are_merged_as_a_set():
    base = create_failure(checks=[{"package": "a"}])
    ours = create_failure(checks=[{"package": "b"}])
    theirs = create_failure(checks=[{"package": "a"}, {"package": "c"}])

    assert merge_entry(base, ours, theirs)["checks"] == [{"package": "b"}, {"package": "c"}]


def test_each_example_group_is_merged_as_a_set():
    base = create_failure(examples={"allowed": ["a"]})
    theirs = create_failure(examples={"violations": ["b"], "allowed": ["a"]})

    assert merge_entry(base, create_failure(), theirs)["examples"] == {"violations": [{"command": "b"}]}


def test_later_edit_of_expiry_wins():
    ours = create_failure(expires="2030-01-01", edited={"expires": EARLIER})
    theirs = create_failure(expires="2029-01-01", edited={"expires": LATER})

    assert merge_entry(create_failure(), ours, theirs)["expires"] == "2029-01-01"


def test_independently_recorded_rule_does_not_add_an_expiry():
    theirs = create_failure(created=LATER, expires="2029-01-01")

    assert merge_entry(None, create_failure(), theirs)["expires"] == ""


def test_scope_copies_have_the_later_expiry():
    private_copy = create_constraint(expires="2029-01-01", edited={"expires": LATER})
    copies = {"project": create_constraint(expires="2030-01-01"), "private": private_copy}

    assert merge_scope_copies(copies)["expires"] == "2030-01-01"


def test_user_constraint_is_not_downgraded_by_an_agent_copy():
    agent_copy = create_constraint(required_by="agent", edited={"required_by": LATER})

    assert merge_entry(None, create_constraint(), agent_copy)["required_by"] == "user"
