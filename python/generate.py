"""Writes the Python and TypeScript types of every command from `fewest schema`.

python python/generate.py            rewrites the files; this also settles a merge conflict
python python/generate.py --check    fails if any is stale
"""

import argparse
import json
import keyword
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "Written by python/generate.py from the Rust types. Do not edit."
#: The pattern of a number that JSON holds as a string.
DECIMAL = r"^\d+$"
#: The kinds of flag that `_input.READERS` reads, and the values that each takes.
KINDS = {
    "switch": "bool",
    "integer": "int | None",
    "integers": "Iterable[int] | None",
    "number": "float | None",
    "text": "Text | None",
    "texts": "Text | None",
    "any": "Any",
}
PYTHON = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}


def choices(schema: Schema | bool) -> list[Schema]:
    """The forms that a value can take, each with at most one type."""
    if isinstance(schema, bool):
        return [{}]
    if parts := schema.get("anyOf") or schema.get("oneOf"):
        # A flattened enum adds its fields to those of the struct around it.
        shared = {key: value for key, value in schema.items() if key in ("properties", "required")}
        return [joined(shared, choice) for part in parts for choice in choices(part)]
    if "enum" in schema:
        return [{"type": "null"} if v is None else {"const": v} for v in schema["enum"]]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": each} for each in schema["type"]]
    return [schema]


def joined(shared: Schema, own: Schema) -> Schema:
    if not shared:
        return own
    properties = shared.get("properties", {}) | own.get("properties", {})
    required = shared.get("required", []) + own.get("required", [])
    return own | {"properties": properties, "required": required}


def present(schema: Schema) -> list[Schema]:
    return [choice for choice in choices(schema) if choice.get("type") != "null"]


def field_forms(record: Schema, name: str, is_answer: bool) -> list[Schema]:
    """An answer leaves out an optional field instead of writing `null`."""
    is_left_out = is_answer and name not in record.get("required", [])
    return (present if is_left_out else choices)(record["properties"][name])


def about(schema: Schema | bool) -> str:
    return " ".join(schema.get("description", "").split()) if isinstance(schema, dict) else ""


def camel(words: str) -> str:
    return "".join(word.title() for word in re.split("[ _-]", words))


def union(names: list[str]) -> str:
    return " | ".join(dict.fromkeys(names))


def kind_of(flag: Schema) -> str:
    forms = present(flag)
    types = {"string" if "const" in form else form.get("type") for form in forms}
    if types == {"array"}:
        member = kind_of(forms[0].get("items", {}))
        return member + "s" if member in ("text", "integer") else "any"
    if "string" in types:
        return "text"
    plain = {"boolean": "switch", "integer": "integer", "number": "number"}
    return plain.get(types.pop() or "", "any") if len(types) == 1 else "any"


class PythonModule:
    """The keywords and answers of one engine."""

    def __init__(self, rules: Schema, commands: list[Schema]) -> None:
        self.blocks: list[str] = []
        self.records: dict[str, str] = {}
        self.rules = {n: f for n, f in rules.get("properties", {}).items() if n != "puzzle"}
        self.blocks.append(f"RULES: dict[str, str] = {self.table(self.rules)}")
        self.keywords("Options", "The rules, beside the `Settings`.", self.rules)
        for command in commands:
            self.command(command)

    def text(self) -> str:
        head = f'''"""{NOTICE}"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from .._input import Text
from .._results import Result
from .._settings import Settings'''
        return "\n\n\n".join([head, *self.blocks]) + "\n"

    @staticmethod
    def table(flags: Schema) -> str:
        return "{\n" + "".join(f'    "{n}": "{kind_of(f)}",\n' for n, f in flags.items()) + "}"

    def add_class(self, header: str, summary: str, fields: Schema, body: list[str]) -> None:
        def wrap(words: str, indent: str) -> str:
            words = words.replace("\\", "\\\\").replace('"""', "'''")
            return textwrap.fill(words, 96, subsequent_indent=indent)

        notes = [wrap(f"{name}: {about(f)}", "    ") for name, f in fields.items() if about(f)]
        lines = ['"""' + wrap(summary, ""), *([""] if notes else []), *notes, '"""']
        lines += ["", *body] if body else []
        self.blocks.append(f"{header}:\n" + textwrap.indent("\n".join(lines), "    "))

    def keywords(self, name: str, summary: str, flags: Schema) -> None:
        body = [f"{key}: {KINDS[kind_of(flag)]}" for key, flag in flags.items()]
        self.add_class(f"class {name}(Settings, total=False)", summary, flags, body)

    def command(self, command: Schema) -> None:
        title, name = command["name"], camel(command["name"].partition(" ")[2])
        given = command["request"].get("properties", {})
        # The functions take these by position.
        arguments = {*command["arguments"], "solution"}
        flags = {spelled(n): flag for n, flag in given.items() if n not in arguments}
        own = {n: flag for n, flag in flags.items() if n not in self.rules}
        has_rules = len(own) < len(flags)
        self.keywords(f"{name}Flags", f"The flags of `{title}`.", own)
        bases = f"{name}Flags" + (", Options" if has_rules else "")
        self.add_class(f"class {name}Options({bases})", f"Every keyword of `{title}`.", {}, [])

        # An answer with several forms has the fields of all; only the first form's are sure.
        forms = choices(command["answer"])
        fields: Schema = {}
        for form in forms:
            fields |= {n: f for n, f in form["properties"].items() if n not in fields}
        record = {"properties": fields, "required": forms[0].get("required", [])}
        decimals = [n for n, f in fields.items() if f.get("pattern") == DECIMAL]
        body = [f'_COMMAND = "{title}"', f"_FLAGS = {self.table(own)}"]
        if has_rules:
            body[-1] = "_FLAGS = RULES" + (f" | {self.table(own)}" if own else "")
        body += [f"_DECIMALS = {json.dumps(decimals)}", ""]
        for key in fields:
            hint = "int" if key in decimals else self.hint(field_forms(record, key, True), key)
            body.append(f"{key}: {hint}" + ("" if key in record["required"] else " | None = None"))
        header = f"@dataclass(frozen=True, kw_only=True, repr=False)\nclass {name}Answer(Result)"
        self.add_class(header, f"The answer of `{title}`.", fields, body)

    def hint(self, forms: list[Schema], place: str) -> str:
        words = [json.dumps(form["const"]) for form in forms if "const" in form]
        others = [self.plain_hint(form, place) for form in forms if "const" not in form]
        return union(([f"Literal[{', '.join(words)}]"] if words else []) + others)

    def plain_hint(self, form: Schema, place: str) -> str:
        if form.get("type") == "array":
            members = form.get("prefixItems") or [form.get("items", {})]
            return f"list[{self.hint([c for m in members for c in choices(m)], place)}]"
        if "properties" in form:
            return self.record(form, place)
        if form.get("type") == "object":
            return f"dict[str, {self.hint(choices(form.get('additionalProperties', {})), place)}]"
        return PYTHON.get(form.get("type", ""), "Any")

    def record(self, form: Schema, place: str) -> str:
        hints = {n: self.hint(field_forms(form, n, True), n) for n in form["properties"]}
        required = form.get("required", [])
        hints = {n: hint if n in required else f"NotRequired[{hint}]" for n, hint in hints.items()}
        rows = [f'    "{n}": {hint},\n' for n, hint in hints.items()]
        fields, name = "".join(rows), form.get("title") or camel(place)
        while self.records.get(name, fields) != fields:
            name += "_"
        if name not in self.records:
            self.records[name] = fields
            self.blocks.append(f'{name} = TypedDict("{name}", {{\n{fields}}})')
        return name


def spelled(flag: str) -> str:
    """`--from` is the keyword `from_`."""
    return flag + "_" if keyword.iskeyword(flag) else flag


def typescript(schema: Schema | bool, is_answer: bool, indent: str = "") -> str:
    return union([typescript_form(form, is_answer, indent) for form in choices(schema)])


def typescript_form(form: Schema, is_answer: bool, indent: str) -> str:
    if "const" in form:
        return json.dumps(form["const"])
    if "prefixItems" in form:
        return f"[{', '.join(typescript(m, is_answer, indent) for m in form['prefixItems'])}]"
    if form.get("type") == "array":
        member = typescript(form.get("items", {}), is_answer, indent)
        return f"{member}[]" if re.fullmatch(r"[\w\[\]]+", member) else f"({member})[]"
    if "properties" in form:
        lines, inner = [], indent + "  "
        for name, field in form["properties"].items():
            hint = typescript({"anyOf": field_forms(form, name, is_answer)}, is_answer, inner)
            mark = "" if name in form.get("required", []) else "?"
            lines += [f"/** {about(field).replace('*/', '* /')} */"] if about(field) else []
            lines.append(f"{name}{mark}: {hint};")
        return "{\n" + "".join(f"{inner}{line}\n" for line in lines) + indent + "}"
    if form.get("type") == "object":
        values = form.get("additionalProperties", {})
        return f"Record<string, {typescript(values, is_answer, indent)}>"
    return str(form.get("type", "unknown")).replace("integer", "number")


def typescript_module(schema: Schema) -> str:
    blocks, rows = [f"// {NOTICE}"], ""
    # The schema lacks the tag that serde adds to a struct.
    failure = schema["shared"]["Failure"]
    tag = {"properties": {"status": {"const": "error"}}, "required": ["status"]}
    for name, shared in (schema["shared"] | {"Failure": joined(tag, failure)}).items():
        blocks.append(f"export type {name} = {typescript(shared, name != 'Settings')};")
    for engine, rules in schema["rules"].items():
        blocks.append(f"export type {camel(engine)}Rules = {typescript(rules, False)};")
    for command in schema["commands"]:
        name, request = camel(command["name"]), {"properties": {}} | command["request"]
        engine, given = command["name"].split()[0], request["properties"]
        rules = schema["rules"].get(engine, {}).get("properties", {})
        hint = typescript(request, False)
        if rules and rules.keys() <= given.keys():
            own = {n: flag for n, flag in given.items() if n not in rules}
            hint = f"{camel(engine)}Rules & {typescript(request | {'properties': own}, False)}"
        blocks.append(f"/** {about(request)} */\nexport type {name} = {hint};")
        blocks.append(f"export type {name}Answer = {typescript(command['answer'], True)};")
        rows += f'  "{command["name"]}": {{ request: {name}; answer: {name}Answer }};\n'
    return "\n\n".join([*blocks, f"export type Commands = {{\n{rows}}};"]) + "\n"


def files(schema: Schema) -> dict[Path, str]:
    texts = {ROOT / "web/src/engine/api.ts": typescript_module(schema)}
    for engine in dict.fromkeys(command["name"].split()[0] for command in schema["commands"]):
        if (folder := ROOT / "python/fewest" / engine).is_dir():
            commands = [c for c in schema["commands"] if c["name"].split()[0] == engine]
            module = PythonModule(schema["rules"].get(engine, {}), commands)
            texts[folder / "_types.py"] = module.text()
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--program", default="cargo run --quiet --package fewest-cli --")
    arguments = parser.parse_args()
    printed = subprocess.check_output([*shlex.split(arguments.program), "schema"], cwd=ROOT)
    for path, text in files(json.loads(printed)).items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            if arguments.check:
                sys.exit(f"{path.relative_to(ROOT)} is stale; run python python/generate.py")
            path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
