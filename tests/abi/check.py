"""Checks that the headers and libraries still match abi.txt, the list of all that a compiled caller relies on.

    python3 tests/abi/check.py LIBRARY...    checks
    python3 tests/abi/check.py --update      rewrites the list; a line that goes or changes breaks callers

Needs clang. Offsets are those of 64-bit Linux.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LIST = Path(__file__).with_name("abi.txt")
INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(INCLUDE.glob("imdft/*.h"))
CLANG = ("clang", f"-I{INCLUDE}", "-Wall", "-Wextra", "-Wpedantic", "-Werror")


def output(*command: str | Path, source: str = "") -> str:
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def members(declaration: Any, kind: str) -> list[Any]:
    return [member for member in declaration.get("inner", []) if member["kind"] == kind]


def struct_facts(name: str, record: Any) -> Iterator[tuple[str, ...]]:
    yield f"struct {name} size %d alignment %d", f"sizeof({name})", f"_Alignof({name})"
    for field in members(record, "FieldDecl"):
        if field["name"] != "reserved":  # new fields take its place
            yield (
                f"field {name}.{field['name']} at %d: {field['type']['qualType']}",
                f"offsetof({name}, {field['name']})",
            )


def facts(declarations: list[Any]) -> Iterator[tuple[str, ...]]:
    """Each is a format, and the C expressions that fill it in."""
    yield "constant IMDFT_CUDA(0) = %d", "IMDFT_CUDA(0)"
    for previous, declaration in zip([{}, *declarations], declarations, strict=False):
        for constant in members(declaration, "EnumConstantDecl"):
            if constant["name"].startswith("IMDFT_"):
                yield f"constant {constant['name']} = %d", constant["name"]
        name = declaration.get("name", "")
        if not name.startswith("imdft_"):
            continue
        if declaration["kind"] == "FunctionDecl":
            yield (f"function {name}: {declaration['type']['qualType']}",)
        elif declaration["kind"] == "TypedefDecl" and members(previous, "FieldDecl"):
            yield from struct_facts(name, previous)
        elif declaration["kind"] == "TypedefDecl":
            yield (f"type {name}: {declaration['type']['qualType']}",)


def describe_headers() -> set[str]:
    includes = "#include <imdft/imdft.h>\n#include <stdio.h>\n"
    tree = json.loads(output(*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-xc", "-", source=includes))
    statements = (
        f'printf("{text}\\n"{"".join(f", (int){value}" for value in values)});'
        for text, *values in facts(tree["inner"])
    )
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "describe")
        output(*CLANG, "-o", program, "-xc", "-", source=f"{includes}int main(void) {{ {''.join(statements)} }}\n")
        return set(output(program).splitlines())


def export_faults(library: str, declared: set[str]) -> list[str]:
    scope = "--extern-only" if library.endswith(".a") else "--dynamic"
    rows = [line.split() for line in output("nm", "--defined-only", scope, library).splitlines()]
    exported = {row[2] for row in rows if len(row) == 3}
    return [f"{library} lacks {name}" for name in sorted(declared - exported)] + [
        f"{library} exports {name}, which no header declares" for name in sorted(exported - declared)
    ]


def main(arguments: list[str]) -> int:
    present = describe_headers()
    if arguments == ["--update"]:
        LIST.write_text("".join(f"{line}\n" for line in sorted(present)))
        return 0
    for language, standard in (("c", "c11"), ("c++", "c++11")):
        output(*CLANG, "-fsyntax-only", f"-std={standard}", "-x", language, *HEADERS)  # each one alone

    listed = set(LIST.read_text().splitlines())
    faults = [f"gone or changed, which breaks callers: {line}" for line in sorted(listed - present)]
    faults += [f"new, to be listed with --update: {line}" for line in sorted(present - listed)]
    declared = {line.split()[1].rstrip(":") for line in present if line.startswith("function ")}
    for library in arguments:
        faults += export_faults(library, declared)
    print("\n".join(faults) or f"abi: {len(listed)} lines hold, and {len(arguments)} libraries export only those names")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
