"""The static entry types and constants agree with the pydantic models."""

from typing import get_args

import pytest

from mindsave_git.entries import types
from mindsave_git.entries.kinds import KINDS, RULE_KINDS, SCOPES, TASK_STATUSES
from mindsave_git.entries.models import MODELS, STORED_FIELDS, PendingReviewModel, RejectionModel


def get_kind(entry_type):
    (kind,) = get_args(entry_type.__annotations__["kind"])
    return kind


@pytest.mark.parametrize("entry_type", get_args(types.Entry.__value__))
def test_entry_type_has_the_stored_fields_of_its_kind(entry_type):
    assert entry_type.__required_keys__ == set(STORED_FIELDS[get_kind(entry_type)])
    assert entry_type.__optional_keys__ == types.ReadFields.__optional_keys__


@pytest.mark.parametrize(
    ("nested_type", "model"), [(types.PendingReview, PendingReviewModel), (types.Rejection, RejectionModel)]
)
def test_nested_type_has_the_fields_of_its_model(nested_type, model):
    assert nested_type.__required_keys__ == model.model_fields.keys()


def test_every_kind_has_a_type_and_a_model():
    assert tuple(map(get_kind, get_args(types.Entry.__value__))) == KINDS
    assert tuple(MODELS) == KINDS


@pytest.mark.parametrize(
    ("alias", "values"),
    [(types.Kind, KINDS), (types.RuleKind, RULE_KINDS), (types.Scope, SCOPES), (types.TaskStatus, TASK_STATUSES)],
)
def test_literal_type_equals_its_run_time_constant(alias, values):
    assert get_args(alias.__value__) == values
