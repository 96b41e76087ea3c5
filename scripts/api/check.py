"""Fails if anything in the released API is removed or changed, or if a documented item exposes a hidden type.

The released API is listed in tests/frozen/api.txt. Additions pass.
"""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from listing import Json, Listing

HERE = Path(__file__).resolve().parent
RELEASED = HERE.parents[1] / "tests/frozen/api.txt"
# Each set includes the ones before it.
FEATURE_SETS = {"no features": "", "render": "render", "editor": "editor"}


def document(features: str) -> Json:
    """Runs rustdoc on the package in the current folder."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", "target")).resolve()
    # Cargo knows only of the HTML page, and would skip rustdoc if that looked up to date.
    for stale in ("doc/skywright.json", "doc/skywright/index.html"):
        (target / stale).unlink(missing_ok=True)
    # With an example, cargo gives dependencies the features that `clippy --all-targets` did, and reuses that build.
    command = ["cargo", "doc", "--quiet", "--locked", "--no-deps", "--lib", "--example=read_chunk"]
    command += ["--no-default-features", f"--features={features}"]
    environment = {**os.environ, "RUSTDOC": str(HERE / "rustdoc-json"), "CARGO_TARGET_DIR": str(target)}
    subprocess.run(command, env=environment, check=True)
    return json.loads((target / "doc/skywright.json").read_text(encoding="utf-8"))


def dependency_lines(listing: Listing) -> set[str]:
    """A dependency's types are part of the API, so an incompatible version of it is a change."""
    lines = set()
    for name, entry in tomllib.loads(Path("Cargo.toml").read_text(encoding="utf-8"))["dependencies"].items():
        if name in listing.dependencies:
            major, *rest = (entry if isinstance(entry, str) else entry["version"]).split(".")
            lines.add(f"dependency {name} {major if major != '0' else f'0.{rest[0]}'}")
    return lines


def read_released() -> dict[str, set[str]]:
    """The lines that each set of features adds."""
    sections: dict[str, set[str]] = {}
    for line in RELEASED.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = sections.setdefault(line.strip("[]"), set())
        elif line:
            section.add(line)
    return sections


def problems(released: set[str], lines: set[str], leaks: set[str]) -> list[str]:
    return [f"removed or changed: {line}" for line in sorted(released - lines)] + [
        f"exposes a hidden type: {line}" for line in sorted(leaks)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--print", action="store_true", help="print the listing of the package in the current folder")
    is_printing = parser.parse_args().print
    sections = {} if is_printing else read_released()
    known: set[str] = set()
    has_failed = False
    for name, features in FEATURE_SETS.items():
        if not is_printing:
            known |= sections[name]
        listing = Listing(document(features), known)
        lines = listing.lines | dependency_lines(listing)
        if is_printing:
            by_path = sorted(lines - known, key=lambda line: (line.split(" ")[1].rstrip(":"), line))
            print(f"[{name}]", *by_path, sep="\n")
            known |= lines
            continue
        found = problems(known, lines, listing.leaks)
        print(*(f"{name}: {line}" for line in found or [f"all {len(known)} released lines hold"]), sep="\n")
        has_failed |= bool(found)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
