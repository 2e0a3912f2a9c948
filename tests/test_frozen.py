"""Frozen values behave as the frozen dataclasses that they stand beside."""

import pkgutil
from dataclasses import Field
from importlib import import_module

import numpy as np
import pytest

import entropy_gui
from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.state import View


class Point(Frozen):
    x: int
    y: int = 0


class Rows(Frozen, eq=False):
    values: np.ndarray


def test_a_value_cannot_be_changed_but_can_be_copied_with_changes():
    point = Point(1)
    with pytest.raises(AttributeError):
        point.x = 2
    assert (replace(point, y=5), point) == (Point(1, 5), Point(1, 0))
    assert replace(View(), shakes=3) == View(shakes=3)
    with pytest.raises(TypeError):
        replace(point, z=1)


def test_values_are_keys_by_their_fields_or_with_eq_off_by_identity():
    one, other = Rows(np.arange(3)), Rows(np.arange(3))
    assert len({Point(1), Point(1), one, one, other}) == 3


def test_no_frozen_class_has_a_field_that_only_a_dataclass_would_understand():
    modules = pkgutil.walk_packages(entropy_gui.__path__, "entropy_gui.")
    members = [member for each in modules for member in vars(import_module(each.name)).values()]
    classes = {member for member in members if isinstance(member, type) and issubclass(member, Frozen)}
    assert len(classes) > 100
    assert [each for each in classes if any(isinstance(default, Field) for default in each.__struct_defaults__)] == []
