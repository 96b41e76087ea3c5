"""Gives each building in an area a street address, and a spawn point in front of it.

    python3 examples/python/number_houses.py city --region 4288,3360,96,64 --street "Harbour Road"

It reads the city with `skywright list` and changes it with `skywright apply`, so it needs no library.
"""

import argparse
import json
import os
import subprocess
import sys
from typing import Any

Json = dict[str, Any]


def skywright(*arguments: str, operations: list[Json] | None = None) -> Json:
    """Runs skywright, passing it any operations, and returns the JSON that it prints."""
    command = [os.environ.get("SKYWRIGHT", "skywright"), *arguments, "--json"]
    text = None if operations is None else json.dumps(operations)
    result = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode != 0:
        # skywright has said why on standard error, and has saved nothing.
        sys.exit(result.returncode)
    answer: Json = json.loads(result.stdout)
    return answer


def full_id(item: Json) -> str:
    """Names exactly one thing, even where a prefab that is placed several times holds it."""
    return "/".join([*item["inside"], item["id"]])


def operations_for(building: Json, address: str) -> list[Json]:
    doorstep = [building["x"] + building["width"] // 2, building["y"] + building["height"]]
    return [
        {"Rename": {"what": full_id(building), "to": address}},
        {"Entity": {"type": "spawn", "name": f"Outside {address}", "at": {"Cells": [doorstep]}}},
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Give each building in an area an address and a spawn point.")
    parser.add_argument("project")
    parser.add_argument("--region", required=True, metavar="X,Y,W,H")
    parser.add_argument("--street", required=True)
    arguments = parser.parse_args()

    buildings = skywright("list", arguments.project, "buildings", f"--region={arguments.region}")["items"]
    buildings.sort(key=lambda building: (building["y"], building["x"]))
    operations = []
    for number, building in enumerate(buildings, start=1):
        operations += operations_for(building, f"{number} {arguments.street}")

    for made in skywright("apply", arguments.project, "-", operations=operations)["made"]:
        print(made["id"], made["name"])


if __name__ == "__main__":
    main()
