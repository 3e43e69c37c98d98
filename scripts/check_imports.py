"""Fails if source files import each other in a circle.

A Rust file imports the file that defines each item it names through `crate`, `super`, `self` or a
child module, following re-exports. Declaring a module or a visibility, re-exporting, and tests do
not count.
"""

import ast
import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]
Graph = dict[Path, set[Path]]

ROOT = Path(__file__).resolve().parent.parent
USE = re.compile(r"(?m)^\s*(pub(?:\([^)]*\))? )?use (\w+::[\w:{},*\s]+);")
VISIBILITY = re.compile(r"pub\(in [\w:]+\)")


def leaves(tree: str) -> Iterator[tuple[Name, str]]:
    """Each path in a `use` tree, with the name that it binds."""
    opened: list[Name] = [()]
    path: Name = ()
    alias = ""
    for token in re.findall(r"as \w+|\w+|[{},]", tree + ","):
        if token == "{":
            opened.append(opened[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                whole = opened[-1] + (() if path == ("self",) else path)
                yield whole, alias or whole[-1]
            path, alias = (), ""
            if token == "}":
                opened.pop()
        elif token.startswith("as "):
            alias = token[3:]
        else:
            path += (token,)


class Crate:
    """The modules of one crate, and the names that each imports."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Name, Path] = {}
        self.code: dict[Name, str] = {}
        for file in source.rglob("*.rs"):
            if file.stem not in ("main", "tests", "testing"):
                parts = file.relative_to(source).with_suffix("").parts
                module = parts[:-1] if file.stem in ("mod", "lib") else parts
                code = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", file.read_text("utf-8"))[0]
                self.files[module], self.code[module] = file, re.sub(r"(?m)^\s*//.*", "", code)
        self.bound = {
            module: {name: path for _, tree in USE.findall(code) for path, name in leaves(tree)}
            for module, code in self.code.items()
        }

    def definer(self, module: Name, path: Name) -> Name | None:
        """The module that defines what `path` names in `module`, if it is of this crate."""
        first, rest = path[0], path[1:]
        if first in ("crate", "super", "self"):
            within = {"crate": (), "super": module[:-1], "self": module}[first]
        elif (*module, first) in self.files:
            within = (*module, first)
        elif self.bound.get(module, {}).get(first, (first,))[0] != first:
            return self.definer(module, self.bound[module][first] + rest)
        else:
            return None
        if not rest or within not in self.files:
            return within
        found = self.definer(within, rest)
        return found if found is not None or rest[0] in self.bound[within] else within

    def imports(self) -> Graph:
        graph: Graph = {}
        for module, code in self.code.items():
            body = VISIBILITY.sub("", USE.sub("", code))
            paths = [tuple(path.split("::")) for path in re.findall(r"\w+(?:::\w+)+", body)]
            words = set(re.findall(r"\w+", body))
            for is_public, tree in USE.findall(code):
                paths += [path for path, name in leaves(tree) if not is_public or name in words]
            found = {self.definer(module, path) for path in paths} - {module}
            graph[self.files[module]] = {self.files[it] for it in found if it in self.files}
        return graph


def python_imports(package: Path) -> Graph:
    graph: Graph = {}
    for file in package.rglob("*.py"):
        graph[file] = set()
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                above = file.parents[node.level - 1] if node.level else package.parent
                module = above.joinpath(*(node.module or "").split("."))
                named = [module, *(module / alias.name for alias in node.names)]
                graph[file] |= {it.with_suffix(".py") for it in named}
    return graph


def main() -> int:
    graph = python_imports(ROOT / "python/siglum")
    for source in sorted(ROOT.glob("crates/*/src")):
        graph |= Crate(source).imports()
    circles = 0
    while True:
        try:
            graphlib.TopologicalSorter({it: sorted(graph[it]) for it in sorted(graph)}).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            print(" -> ".join(str(file.relative_to(ROOT)) for file in circle), file=sys.stderr)
            graph[circle[0]].discard(circle[1])
            circles += 1
        else:
            print(f"{len(graph)} files have {circles} circles of imports")
            return 1 if circles else 0


if __name__ == "__main__":
    sys.exit(main())
