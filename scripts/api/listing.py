"""Lists the documented API of a crate from rustdoc's JSON, as one line for each thing that a caller can rely on.

Lines use public paths, so moving an item between private modules changes none of them. A compatible change only adds
lines. An enum that callers can match exhaustively, or a struct that they can build, also has a line that names all its
members, so a new member changes that line.
"""

from collections.abc import Iterable, Iterator, Set
from typing import Any

Json = Any

# Where the standard library and serde define an item is their own business.
FACADES = {"core": "std", "alloc": "std", "serde_core": "serde"}
STABLE_AUTO_TRAITS = {"Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"}


def tagged(value: Json) -> tuple[str, Json]:
    """Splits one of rustdoc's enums into its variant's name and contents."""
    if isinstance(value, str):
        return value, None
    ((name, contents),) = value.items()
    return name, contents


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""


class Listing:
    """The documented API of one build of a crate."""

    def __init__(self, crate: Json, released: Set[str] = frozenset()) -> None:
        """If an item has several public paths, signatures name it by the one that the `released` lines declare."""
        self.crate = crate
        self.lines: set[str] = set()
        # The other crates whose types appear in the API.
        self.dependencies: set[str] = set()
        # The lines that name a type of this crate which has no documented path.
        self.leaks: set[str] = set()
        self._names_hidden_type = False
        self._self_type = "Self"

        exports = list(self._exports(self._item(crate["root"]), ""))
        declared = {line.split(" ")[1].partition("<")[0] for line in released}
        self._paths: dict[int, str] = {}
        for path, item_id in sorted(exports, key=lambda export: (export[0] not in declared, export[0])):
            self._paths.setdefault(item_id, path)
        for path, item_id in exports:
            self._list_item(path, item_id)

    def _item(self, item_id: int) -> Json:
        return self.crate["index"].get(str(item_id))

    def _exports(self, module: Json, prefix: str) -> Iterator[tuple[str, int]]:
        """Every public path under a module, with the item that it leads to."""
        for item in map(self._item, module["inner"]["module"]["items"]):
            kind, inner = tagged(item["inner"])
            name, item_id = (inner["name"], inner["id"]) if kind == "use" else (item["name"], item["id"])
            target = self._item(item_id)
            if kind == "use" and inner["is_glob"]:
                yield from self._exports(target, prefix)
            elif kind == "extern_crate":
                yield prefix + (inner["rename"] or name), item_id
            elif kind != "impl" and not (kind == "module" and inner["is_stripped"]):
                if target is None and not self._is_external(item_id):
                    continue  # A re-export of something that is itself hidden.
                yield prefix + name, item_id
                if target is not None and "module" in target["inner"]:
                    yield from self._exports(target, f"{prefix}{name}::")

    def _is_external(self, item_id: int) -> bool:
        return bool(self.crate["paths"].get(str(item_id), {"crate_id": 0})["crate_id"] != 0)

    def _add(self, line: str) -> None:
        self.lines.add(line)
        if self._names_hidden_type:
            self.leaks.add(line)
        self._names_hidden_type = False

    def _list_item(self, path: str, item_id: int) -> None:
        item = self._item(item_id)
        if item is None:
            self._add(f"use {path} = {self._external_name(item_id)}")
            return
        kind, inner = tagged(item["inner"])
        match kind:
            case "module":
                self._add(f"mod {path}")
            case "extern_crate":
                self._add(f"use {path} = {inner['name']}")
            case "struct" | "enum":
                self._self_type = path + angled(parameter["name"] for parameter in inner["generics"]["params"])
                self._add(f"{kind} {path}{self._generics(inner['generics'])}")
                if kind == "struct":
                    self._list_fields(path, item, inner["kind"])
                else:
                    self._list_variants(path, item, inner)
                for impl_id in inner["impls"]:
                    self._list_impl(path, self._item(impl_id)["inner"]["impl"])
                self._self_type = "Self"
            case "trait":
                self._list_trait(path, inner)
            case _:
                self._list_member(path, item)

    def _list_member(self, path: str, item: Json) -> None:
        """A function, a constant or a type alias, alone or in an `impl` or a trait."""
        kind, inner = tagged(item["inner"])
        match kind:
            case "function":
                header = inner["header"]
                qualifiers = "".join(f" ({word})" for word in ("unsafe", "async") if header[f"is_{word}"])
                self._add(f"fn {path}{self._generics(inner['generics'])}{self._signature(inner['sig'])}{qualifiers}")
                if header["is_const"]:
                    self._add(f"const-fn {path}")
            case "constant" | "assoc_const":
                self._add(f"const {path}: {self._type(inner['type'])}")
            case "static":
                self._add(f"static {path}: {self._type(inner['type'])}")
            case "type_alias" | "assoc_type":
                bounds = f": {self._bounds(inner['bounds'])}" if inner.get("bounds") else ""
                value = f" = {self._type(inner['type'])}" if inner["type"] else ""
                self._add(f"type {path}{self._generics(inner['generics'])}{bounds}{value}")
            case "macro":
                self._add(f"macro {path}")
            case _:
                raise NotImplementedError(f"{path} is a kind of item that cannot be listed: {kind}")

    def _list_fields(self, path: str, item: Json, shape: Json) -> None:
        kind, inner = tagged(shape)
        if kind == "tuple":
            ids, has_private = inner, None in inner
        elif inner is None:
            ids, has_private = [], False
        else:
            ids, has_private = inner["fields"], inner["has_stripped_fields"]
        fields = [self._item(field_id) for field_id in ids if field_id is not None]
        for field in fields:
            self._add(f"field {path}.{field['name']}: {self._type(field['inner']['struct_field'])}")
        if not has_private and "non_exhaustive" not in item["attrs"]:
            names = ", ".join(sorted(field["name"] for field in fields))
            self._add(f"all-fields {path}" + (f"({names})" if kind == "tuple" else f" {{ {names} }}" if inner else ""))

    def _list_variants(self, path: str, item: Json, enum: Json) -> None:
        variants = [self._item(variant_id) for variant_id in enum["variants"]]
        # Callers can cast such an enum to a number.
        is_numbered = all(variant["inner"]["variant"]["kind"] == "plain" for variant in variants)
        number = -1
        for variant in variants:
            inner = variant["inner"]["variant"]
            number = int(inner["discriminant"]["value"]) if inner["discriminant"] else number + 1
            self._add(f"variant {path}::{variant['name']}" + (f" = {number}" if is_numbered else ""))
            if inner["kind"] != "plain" or "non_exhaustive" not in variant["attrs"]:
                self._list_fields(f"{path}::{variant['name']}", variant, inner["kind"])
        if not enum["has_stripped_variants"] and "non_exhaustive" not in item["attrs"]:
            self._add(f"all-variants {path} {{ {', '.join(variant['name'] for variant in variants)} }}")

    def _list_trait(self, path: str, trait: Json) -> None:
        bounds = f": {self._bounds(trait['bounds'])}" if trait["bounds"] else ""
        self._add(f"trait {path}{self._generics(trait['generics'])}{bounds}")
        required = []
        for member in map(self._item, trait["items"]):
            self._list_member(f"{path}::{member['name']}", member)
            kind, inner = tagged(member["inner"])
            if not inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]:
                required.append(member["name"])
        self._add(f"all-required {path} {{ {', '.join(sorted(required))} }}")

    def _list_impl(self, path: str, impl: Json) -> None:
        if impl["blanket_impl"] or impl["is_negative"]:
            return
        if impl["is_synthetic"] and impl["trait"]["path"] not in STABLE_AUTO_TRAITS:
            return
        members = [member for member in map(self._item, impl["items"]) if member is not None]
        if impl["trait"] is None:
            for member in members:
                self._list_member(f"{path}{self._generics(impl['generics'])}::{member['name']}", member)
            return
        types = "".join(
            f", {member['name']} = {self._type(member['inner']['assoc_type']['type'])}"
            for member in members
            if "assoc_type" in member["inner"]
        )
        self._add(f"impl {self._type(impl['for'])}: {self._path(impl['trait'])}{self._where(impl['generics'])}{types}")

    def _external_name(self, item_id: int) -> str:
        crate, *rest = self.crate["paths"][str(item_id)]["path"]
        crate = FACADES.get(crate, crate)
        self.dependencies.add(crate)
        return "::".join([crate, *rest[-1:]])

    def _path(self, path: Json) -> str:
        if self._is_external(path["id"]):
            name = self._external_name(path["id"])
        elif path["id"] in self._paths:
            name = self._paths[path["id"]]
        else:
            self._names_hidden_type = True
            name = "hidden::" + path["path"].rpartition("::")[2]
        return name + self._arguments(path["args"])

    def _arguments(self, arguments: Json) -> str:
        if arguments is None:
            return ""
        kind, inner = tagged(arguments)
        if kind == "parenthesized":
            return self._signature({"inputs": [("", each) for each in inner["inputs"]], "output": inner["output"]})
        parts = [self._term(argument) for argument in inner["args"]]
        for constraint in inner["constraints"]:
            kind, value = tagged(constraint["binding"])
            rest = f" = {self._term(value)}" if kind == "equality" else f": {self._bounds(value)}"
            parts.append(constraint["name"] + rest)
        return angled(parts)

    def _term(self, term: Json) -> str:
        kind, inner = tagged(term)
        return self._type(inner) if kind == "type" else str(inner if kind == "lifetime" else inner["expr"])

    def _signature(self, signature: Json) -> str:
        inputs = (("self: " if name == "self" else "") + self._type(each) for name, each in signature["inputs"])
        return f"({', '.join(inputs)})" + (f" -> {self._type(signature['output'])}" if signature["output"] else "")

    def _bounds(self, bounds: Json) -> str:
        def text(bound: Json) -> str:
            kind, inner = tagged(bound)
            if kind == "trait_bound":
                return ("?" if inner["modifier"] == "maybe" else "") + self._path(inner["trait"])
            return str(inner) if kind == "outlives" else f"use<{', '.join(tagged(each)[1] for each in inner)}>"

        return " + ".join(sorted(map(text, bounds)))

    def _where(self, generics: Json) -> str:
        """Every bound, written the same way whether the source has it inline or in a `where` clause."""
        clauses = []
        for parameter in generics["params"]:
            kind, inner = tagged(parameter["kind"])
            if kind == "type" and inner["bounds"] and not inner["is_synthetic"]:
                clauses.append(f"{parameter['name']}: {self._bounds(inner['bounds'])}")
            elif kind == "lifetime" and inner["outlives"]:
                clauses.append(f"{parameter['name']}: {' + '.join(inner['outlives'])}")
            elif kind == "const":
                clauses.append(f"const {parameter['name']}: {self._type(inner['type'])}")
        for kind, inner in map(tagged, generics["where_predicates"]):
            if kind == "bound_predicate":
                clauses.append(f"{self._type(inner['type'])}: {self._bounds(inner['bounds'])}")
            else:
                clauses.append(f"{inner['lifetime']}: {' + '.join(inner['outlives'])}")
        return f" where {', '.join(sorted(clauses))}" if clauses else ""

    def _generics(self, generics: Json) -> str:
        # `impl Trait` in an argument is also listed as a parameter, but the argument itself shows it.
        names = [each["name"] for each in generics["params"] if not each["kind"].get("type", {}).get("is_synthetic")]
        return angled([", ".join(names) + self._where(generics)])

    def _type(self, value: Json) -> str:
        kind, inner = tagged(value)
        match kind:
            case "resolved_path":
                return self._path(inner)
            case "primitive" | "generic":
                return self._self_type if inner == "Self" else str(inner)
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                return f"&{lifetime}{'mut ' if inner['is_mutable'] else ''}{self._type(inner['type'])}"
            case "tuple":
                return f"({', '.join(map(self._type, inner))}{',' if len(inner) == 1 else ''})"
            case "slice":
                return f"[{self._type(inner)}]"
            case "array":
                return f"[{self._type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self._bounds(inner)}"
            case "dyn_trait":
                traits = sorted(self._path(each["trait"]) for each in inner["traits"])
                return "dyn " + " + ".join(traits + ([inner["lifetime"]] if inner["lifetime"] else []))
            case "function_pointer":
                return "fn" + self._signature(inner["sig"])
            case "qualified_path":
                return f"{self._type(inner['self_type'])}::{inner['name']}"
            case _:
                raise NotImplementedError(f"this kind of type cannot be listed: {kind}")
