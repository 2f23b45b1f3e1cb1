"""Faults that show on only some versions of Python, found on whichever runs the tests."""

import ast
from pathlib import Path

import pytest

import bomber_campaign

PACKAGE = Path(bomber_campaign.__file__).parent


@pytest.fixture(scope="module")
def modules():
    return {path.relative_to(PACKAGE): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def hidden_types(tree):
    """From 3.14 an annotation is read after its class is made, when a member hides a type of its name."""
    for owner in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        fields = [node for node in owner.body if isinstance(node, ast.AnnAssign)]
        members = {ast.unparse(field.target) for field in fields}
        members |= {node.name for node in owner.body if isinstance(node, ast.FunctionDef)}
        types = {node.id for field in fields for node in ast.walk(field.annotation) if type(node) is ast.Name}
        yield from (f"{owner.name}.{name}" for name in sorted(members & types))


def test_a_member_named_like_a_type_is_noticed():
    source = "class Row(Struct):\n  date: date | None\n  men: list[str]\n  def list(self): ..."
    assert list(hidden_types(ast.parse(source))) == ["Row.date", "Row.list"]


def test_no_member_hides_a_type(modules):
    assert [f"{path}: {name}" for path, tree in modules.items() for name in hidden_types(tree)] == []
