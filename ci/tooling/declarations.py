"""Reads the names that C and C++ headers declare, from the preprocessor's output."""

import re
from collections import defaultdict
from collections.abc import Iterator

# Each name, with the parameter types of its overloads if it is a C function.
Declared = dict[str, set[str]]

TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+|::|->|\.\.\.|\S""")
CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
WITH_ARGUMENTS = {"__attribute__", "__declspec", "alignas", "decltype", "noexcept", "__asm__"}
WITH_ARGUMENTS |= {"asm", "throw", "_Pragma", "__launch_bounds__", "static_assert"}
RECORDS = {"struct", "class", "union"}
TYPE_WORDS = {"void", "char", "short", "int", "long", "float", "double", "unsigned", "bool"}
NO_PART_OF_A_TYPE = {"const", "volatile", "enum", "struct", "__restrict__", "__restrict"}


def _is_name(token: str) -> bool:
    return token.isidentifier() and token not in TYPE_WORDS | NO_PART_OF_A_TYPE | RECORDS


def _end_of(tokens: list[str], start: int) -> int:
    """The index after the bracket that closes the one at `start`."""
    opening, depth, at = tokens[start], 0, start
    while at < len(tokens):
        if opening == "<" and tokens[at] in "({":
            at = _end_of(tokens, at)
            continue
        # A "<" that only compares is never closed.
        if opening == "<" and tokens[at] == ";":
            return at
        depth += (tokens[at] == opening) - (tokens[at] == CLOSING[opening])
        at += 1
        if depth == 0:
            break
    return at


def _plain(tokens: list[str]) -> list[str]:
    """Without attributes and the arguments of templates."""
    kept, at = [], 0
    while at < len(tokens):
        if tokens[at] in WITH_ARGUMENTS and tokens[at + 1 : at + 2] == ["("]:
            at = _end_of(tokens, at + 1)
        elif tokens[at] in ("<", "["):
            kept += ["*"] if tokens[at] == "[" and tokens[at + 1 : at + 2] != ["["] else []
            at = _end_of(tokens, at)
        else:
            kept.append(tokens[at])
            at += 1
    return kept


def _parts(tokens: list[str]) -> Iterator[list[str]]:
    """What stands between commas, without a value after "="."""
    start = at = 0
    while at <= len(tokens):
        if at == len(tokens) or tokens[at] == ",":
            part = tokens[start:at]
            yield part[: part.index("=")] if "=" in part else part
            start = at + 1
        at = _end_of(tokens, at) if tokens[at : at + 1] in (["("], ["{"]) else at + 1


def _last_name(tokens: list[str]) -> str:
    return next((token for token in reversed(tokens) if _is_name(token)), "")


def _type_of(parameter: list[str]) -> str:
    words = [word for word in parameter if word not in NO_PART_OF_A_TYPE]
    name = _last_name(words[1:])
    written = " ".join(words[:1] + [word for word in words[1:] if word != name])
    # cuSPARSE has a "Const" twin of each handle's type, which takes the plain one too.
    return re.sub(r"\b(unsigned|long|short) int\b", r"\1", written).replace("Const", "")


def _forms(parameters: list[str]) -> list[str]:
    """Each list of types with which a function can be called."""
    types = [_type_of(part) for part in _parts([] if parameters == ["void"] else parameters)]
    return [",".join(types[: len(types) - left]) for left in range(parameters.count("=") + 1)]


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.declared: Declared = defaultdict(set)

    def add(self, scope: str, name: str, *signature: str) -> None:
        if _is_name(name):
            self.declared[scope + name].update(signature)

    def statement(self, tokens: list[str], scope: str) -> None:
        words = _plain(tokens)
        if "operator" in words or words[:2] == ["using", "namespace"]:
            return
        head = words[: words.index("=")] if "=" in words else words
        if "(" not in head:
            for part in _parts(words):
                self.add(scope, _last_name(part[: part.index(":")] if ":" in part else part))
            return
        at = head.index("(")
        inside = words[at + 1 : _end_of(words, at) - 1]
        if inside[:1] == ["*"]:
            self.add(scope, _last_name(inside))
        elif at > 1 and words[at - 2] != "::":
            is_c = not scope and "template" not in words and "typedef" not in words
            self.add(scope, words[at - 1], *(_forms(inside) if is_c else []))

    def block(self, head: list[str], start: int, end: int, scope: str) -> bool:
        """Reads what stands in braces. Returns whether the statement goes on after them."""
        words = _plain(head)
        if words[:1] == ["extern"] and len(words) == 2:
            self.read(start, end, scope)
            return False
        if "namespace" in words[:2]:
            name = "" if words[0] == "inline" else "".join(words[1:])
            self.add(scope, name)
            self.read(start, end, scope + name + "::" if name else scope)
            return False
        words = words[: words.index(":")] if ":" in words else words
        if "(" in words or not {*words} & {*RECORDS, "enum"}:
            self.statement(head, scope)
            return False
        name = _last_name([word for word in words if word not in ("typedef", "template", "final")])
        self.add(scope, name)
        if "enum" in words:
            for part in _parts(self.tokens[start:end]):
                self.add(scope + name + "::" if "class" in words else scope, "".join(part[:1]))
        elif not scope and "template" not in words:
            self.read(start, end, (name or self.tokens[end + 1]) + "::")
        elif not name and self.tokens[end + 1] == ";":
            self.read(start, end, scope)
        return True

    def read(self, at: int, end: int, scope: str) -> None:
        head: list[str] = []
        while at < end:
            token = self.tokens[at]
            after = _end_of(self.tokens, at) if token in ("(", "{") else at + 1
            if token == "{":
                head = ["int"] if self.block(head, at + 1, after - 1, scope) else []
            elif token == ";":
                self.statement(head, scope)
                head = []
            elif token == ":" and head in (["public"], ["private"], ["protected"]):
                head = []
            else:
                head += self.tokens[at:after]
            at = after


def declared_in(preprocessed: str, folder: str, except_for: tuple[str, ...] = ()) -> Declared:
    """What the files below `folder` declare or define, by the output of `c++ -E -dD`."""
    code: list[str] = []
    macros: dict[str, str] = {}
    is_wanted = False
    for line in preprocessed.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            is_wanted = marker[1].startswith(folder) and not marker[1].startswith(except_for)
        elif is_wanted and (macro := re.match(r"#(define|undef) (\w+)(.*)", line)):
            macros[macro[2]] = macro[3].strip()
            if macro[1] == "undef":
                del macros[macro[2]]
        elif is_wanted and not line.startswith("#"):
            code += TOKEN.findall(line)
    reader = _Reader(code)
    reader.read(0, len(code), "")
    declared = reader.declared
    for name, value in macros.items():
        # A macro that picks a function's version, as in cuCtxCreate_v4, has that one's parameters.
        target = re.sub(r"^__CUDA\w+\((\w+)\)$", r"\1", value)
        if value and not name.startswith("_"):
            declared[name] = set(declared.get(target, declared.get(name, ())))
    return dict(declared)
