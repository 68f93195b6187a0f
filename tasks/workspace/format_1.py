"""The manifest of format 1, whose keys were paths such as `corpus/NAME/trees`, in today's form."""

from typing import Any

_RENAMED = {"edeq": "edeq-model", "duplicates": "index"}


def translate_manifest(stored: dict[str, Any]) -> dict[str, Any]:
    entries: dict[str, dict[str, Any]] = {}
    for key, entry in stored["entries"].items():
        kind, name, made_from, facts = _translate_key(key, entry["meta"])
        entries.setdefault(kind, {})[name] = entry | {"made_from": made_from, "facts": facts}
    for corpus, tests in entries.get("mcnemar", {}).items():
        tests["made_from"] = [("scores", name) for name in entries["scores"] if name.startswith(f"{corpus}/")]
    for index in entries.get("index", {}).values():
        index["made_from"] = [("source", name) for name in entries.get("source", ())]
    return stored | {"entries": entries}


def _translate_key(key: str, meta: dict[str, Any]) -> tuple[str, str, list[tuple[str, str]], object]:
    """The kind, the name, what it was made from, and the facts."""
    kind, _, name = key.partition("/")
    match key.split("/"):
        case ["source", *_]:
            facts = {"type": kind, "size": 0, "digest": "", "sightings": [meta["fingerprint"]]}
            return kind, name, [], facts
        case ["corpus", _]:
            imported = "" if meta.get("imported") else None
            return kind, name, [], {"type": kind, "condition": meta["condition"], "imported": imported}
        case ["corpus", corpus, "scores", model]:
            return "scores", f"{corpus}/{model}", [("corpus", corpus), ("model", model)], None
        case ["corpus", corpus, part]:
            return part, corpus, [("corpus", corpus)], meta | {"type": part} if part == "trees" else None
        case ["model", _]:
            return kind, name, [("corpus", meta["corpus"])], None
        case ["answers", answers, "metrics"]:
            return "edeq-metrics", answers, [("answers", answers)], None
    return _RENAMED.get(kind, kind), name or "posts", [], None
