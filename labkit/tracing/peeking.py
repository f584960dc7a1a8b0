"""Reads the value of a simple expression in an open call, without running the student's code."""

import ast
import inspect
from types import FrameType, FunctionType, MethodDescriptorType, ModuleType
from typing import Any

UNKNOWN = object()
_SEQUENCES = (list, tuple, str)


def peek(node: ast.expr, frame: FrameType) -> Any:
    """The value of a constant, a name, an attribute, an item or a sum, or else UNKNOWN."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return _variable(name, frame)
        case ast.Attribute(owner, name):
            return _attribute(peek(owner, frame), name)
        case ast.Subscript(owner, place):
            return _item(peek(owner, frame), peek(place, frame))
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            first, second = peek(left, frame), peek(right, frame)
            if type(first) is int and type(second) is int:
                return first + second if isinstance(sign, ast.Add) else first - second
        case ast.Call(ast.Name("len"), [argument]):
            value = peek(argument, frame)
            if type(value) in _SEQUENCES and _variable("len", frame) is len:
                return len(value)
    return UNKNOWN


def _variable(name: str, frame: FrameType) -> Any:
    code = frame.f_code
    if name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars):
        return frame.f_locals.get(name, UNKNOWN)
    return frame.f_globals.get(name, frame.f_builtins.get(name, UNKNOWN))


def _attribute(owner: Any, name: str) -> Any:
    if owner is UNKNOWN:
        return UNKNOWN
    value = inspect.getattr_static(owner, name, UNKNOWN)
    is_function = isinstance(value, FunctionType | MethodDescriptorType)
    if hasattr(type(value), "__get__") and not (is_function or isinstance(owner, ModuleType)):
        return UNKNOWN  # Such as a property.
    return value


def _item(owner: Any, place: Any) -> Any:
    if type(owner) in _SEQUENCES and type(place) is int and -len(owner) <= place < len(owner):
        return owner[place]
    if type(owner) is dict and type(place) in (int, str):
        return owner.get(place, UNKNOWN)
    return UNKNOWN
