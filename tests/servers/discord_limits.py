"""What Discord refuses in a request: its stated limits, and its OpenAPI description where that is at hand."""

import json
import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.shared import SHARED

DESCRIPTION = SHARED / "discord" / "openapi.json"


def message_faults(body, files, edit=False):
    rows = [row["components"] for row in body.get("components") or []]
    items = [item for row in rows for item in row]
    ids = [item["custom_id"] for item in items]
    options = [option for item in items for option in item.get("options", [])]
    embeds = [embed.get("description", "") for embed in body.get("embeds") or []]
    rules = {
        "empty message": not edit and not ((body.get("content") or "").strip() or files or rows or embeds),
        "text over 2000": len(body.get("content") or "") > 2000,
        "embeds over 6000": sum(map(len, embeds)) > 6000 or any(len(text) > 4096 for text in embeds),
        "over 5 rows": len(rows) > 5,
        "row over 5": any(len(row) > 5 or (len(row) > 1 and any("options" in i for i in row)) for row in rows),
        "custom_id repeated or over 100": len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids),
        "label empty or over 80": any(not 0 < len(item.get("label", "x")) <= 80 for item in items),
        "placeholder over 150": any(len(item.get("placeholder", "")) > 150 for item in items),
        "over 25 options": any(len(item.get("options", [])) > 25 for item in items),
        "option over 100": any(len(option["label"]) > 100 or len(option["value"]) > 100 for option in options),
        "over 10 files": len(files) > 10,
        "file over 10 MiB": any(len(data) > 10 * 2**20 for data in files.values()),
        "request over 25 MiB": sum(map(len, files.values())) > 25 * 2**20,
        "alt text over 1024": any(len(each.get("description", "")) > 1024 for each in body.get("attachments") or []),
        "nonce over 25": len(str(body.get("nonce", ""))) > 25,
    }
    return [rule for rule, broken in rules.items() if broken]


def schema_faults(method, path, body):
    validator = _validator(method.lower(), re.sub(r"/(\d+|token-\d+)", "/0", path)) if DESCRIPTION.exists() else None
    error = best_match(validator.iter_errors(_ids_as_text(body))) if validator else None
    return [f"{error.json_path}: {error.message[:200]}"] if error else []


@cache
def _description():
    return json.loads(DESCRIPTION.read_bytes())


@cache
def _validator(method, path):
    description = _description()
    for template in sorted(description["paths"], key=lambda each: each.count("{")):
        operation = description["paths"][template].get(method)
        if operation and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path):
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            return Draft202012Validator({**schema, "components": description["components"]})
    raise LookupError(f"Discord has no {method} {path}")


def _ids_as_text(value, name=""):
    """discord.py sends some ids as numbers, which Discord takes though its description says strings."""
    if isinstance(value, dict):
        return {
            key: _ids_as_text(v, "file_id" if (name, key) == ("attachments", "id") else key) for key, v in value.items()
        }
    if isinstance(value, list):
        return [_ids_as_text(each, name) for each in value]
    return str(value) if isinstance(value, int) and (name == "users" or name.endswith("_id")) else value
