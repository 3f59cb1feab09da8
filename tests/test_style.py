"""Two rules of style that ruff has no check for."""

import ast
from collections import Counter

import pytest

from support.games import ROOT


@pytest.fixture(scope="module")
def modules():
    files = (ROOT / "solo_gm").rglob("*.py")
    return {file.relative_to(ROOT): ast.parse(file.read_text("utf-8")) for file in files}


def test_no_class_name_is_defined_twice(modules):
    nodes = (node for tree in modules.values() for node in ast.walk(tree))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def declared_boolean(trees):
    """The names of the fields and functions that are only ever annotated `bool`."""
    types = {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case (
                ast.AnnAssign(target=ast.Name(id=name), annotation=declared)
                | ast.FunctionDef(name=name, returns=ast.expr() as declared)
            ):
                types.setdefault(name, set()).add(getattr(declared, "id", None))
    return {name for name, each in types.items() if each == {"bool"}}


def is_boolean(node, names, variables):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.BoolOp(values=values):
            return any(is_boolean(each, names, variables) for each in values)
        case ast.Call(func=ast.Name(id=name)):
            return name in names or name in ("bool", "any", "all", "isinstance")
        case ast.Attribute(attr=name) | ast.Call(func=ast.Attribute(attr=name)):
            return name in names
    return getattr(node, "id", None) in variables


def multiplications(tree, names):
    """The lines that multiply by a boolean. With no inferred types, it cannot find every one."""
    for statement in tree.body:
        if isinstance(statement, ast.ClassDef):
            yield from multiplications(statement, names)
            continue
        variables = set()
        for node in ast.walk(statement):
            match node:
                case ast.arg(arg=name, annotation=ast.Name(id="bool")):
                    variables.add(name)
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Compare()):
                    variables.add(name)
                case (
                    ast.BinOp(op=ast.Mult(), left=one, right=other)
                    | ast.AugAssign(op=ast.Mult(), target=one, value=other)
                ) if any(is_boolean(side, names, variables) for side in (one, other)):
                    yield node.lineno


def test_nothing_is_multiplied_by_a_boolean(modules):
    names = declared_boolean(modules.values())
    found = [f"{file}:{n}" for file, tree in modules.items() for n in multiplications(tree, names)]
    assert found == []


@pytest.mark.parametrize(
    ("source", "noticed"),
    [
        ("a * (b > 1)", True),
        ("a *= not b", True),
        ("[a] * bool(b)", True),
        ("a * b.ok; ok: bool", True),
        ("def f(a, b: bool): return a * b", True),
        ("def f(a, b: int): return a * b * 2", False),
    ],
)
def test_a_multiplication_by_a_boolean_is_noticed(source, noticed):
    tree = ast.parse(source)
    assert any(multiplications(tree, declared_boolean([tree]))) == noticed
