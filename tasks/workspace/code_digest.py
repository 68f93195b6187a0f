"""A fingerprint of the code and SQL that a function can reach, read from the source without importing it."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path

from mindsift import sql
from mindsift.tasks.digests import digest

_PACKAGE = sql.FOLDER.parent
# These store, schedule and show results, and decide none.
_PLUMBING = ("mindsift.tasks.workspace", "mindsift.tasks.console", "mindsift.tasks.progress")

Symbol = tuple[str, str]  # a module, and a name in it


@cache
def code_digest(module: str, name: str) -> str:
    """Comments, docstrings, error messages, layout and the other names in a file play no part."""
    reached: dict[Symbol, str] = {}
    waiting = [(module, name)]
    while waiting:
        if (symbol := waiting.pop()) not in reached and not symbol[0].startswith(_PLUMBING):
            reached[symbol], used = _read_symbol(*symbol)
            waiting += used
    return digest(*sorted(filter(None, reached.values())))


@cache
def _read_symbol(module: str, name: str) -> tuple[str, list[Symbol]]:
    """Its code, and the symbols that this refers to."""
    definitions, imports = _read_module(module)
    used = [imports[name]] if name in imports else []
    if name not in definitions and not used:
        return "", [(f"{module}.{name}", member) for member in _read_module(f"{module}.{name}")[0]]
    texts: list[str] = []
    for definition in definitions.get(name, []):
        for node in ast.walk(definition):
            match node:
                case ast.Name(id=other) if other in definitions or other in imports:
                    used.append((module, other))
                case ast.Raise(exc=ast.Call() as error):
                    error.args = []
                case ast.Call(func=ast.Name(id="Column" | "Contract")):
                    node.args = [arg for arg in node.args if " " not in str(getattr(arg, "value", ""))]
                case ast.Constant(value=str(text)) if re.fullmatch(r"\w+/\w*", text):
                    texts += _queries(text)
                case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
                    body[:] = filterfalse(_is_docstring, body)
        texts.append(ast.unparse(definition))
    return "\n".join(texts), used


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _queries(name: str) -> Iterator[str]:
    """`cohort/funnel` names one query, and `datasheet/` all those in a folder."""
    for file in sorted(sql.FOLDER.glob(f"{name}*.sql" if name.endswith("/") else f"{name}.sql")):
        yield re.sub(r"(?m)^\s*(?:--.*\n)?", "", file.read_text(encoding="utf-8"))


@cache
def _read_module(module: str) -> tuple[dict[str, list[ast.stmt]], dict[str, Symbol]]:
    """Its top-level statements by the names that they bind, and what it imports of ours, anywhere."""
    definitions: dict[str, list[ast.stmt]] = defaultdict(list)
    imports: dict[str, Symbol] = {}
    if not (file := _source_file(module)):
        return {}, {}
    tree = ast.parse(file.read_bytes())
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            definitions[statement.name].append(statement)
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                definitions[node.id].append(statement)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("mindsift."):
            imports |= {alias.asname or alias.name: (node.module, alias.name) for alias in node.names}
    return dict(definitions), imports


def _source_file(module: str) -> Path | None:
    if not module.startswith("mindsift."):
        return Path(file) if (file := getattr(sys.modules.get(module), "__file__", None)) else None
    path = _PACKAGE.joinpath(*module.split(".")[1:])
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)
