"""Turns the OpenAPI document's operations into methods."""

import keyword
import re
from dataclasses import dataclass

from schemas import Schema, Types, class_name, docstring, union

JSON = "application/json"
SPACE_PATH = "/v1/spaces/{space}"
# These are for stock phone apps, and for the links in mails.
NOT_FOR_PROGRAMS = (f"{SPACE_PATH}/phones/", f"{SPACE_PATH}/trackers/", f"{SPACE_PATH}/unsubscribe")
REPEATABLE_POSTS = {
    "query",
    "explain",
    "plan_collection",
    "plan_media",
    "plan_attachments",
    "plan_places",
    "plan_users",
    "run_batch",
}


def identifier(name: str) -> str:
    name = re.sub(r"\W", "_", name).lower()
    return f"{name}_" if keyword.iskeyword(name) else name


def split_by_format(spec: Schema) -> list[Schema]:
    """A list that gives a file for a `format` becomes two operations: `list_stops` for pages, and `download_stops`."""
    parameters = {parameter["name"]: parameter for parameter in spec.get("parameters", [])}
    if (choice := parameters.pop("format", None)) is None:
        return [spec]
    choice = {**choice, "required": True, "description": choice["description"].removeprefix("`json`, or ")}
    media_types = {name: body for name, body in spec["responses"]["200"]["content"].items() if name != JSON}
    file = {
        "operationId": f"download_{spec['operationId'].partition('_')[2]}",
        "summary": f"Download all the items of `{spec['operationId']}` as one file",
        "parameters": [choice, *(each for name, each in parameters.items() if name not in ("limit", "cursor"))],
        "responses": {"200": {"content": media_types}},
    }
    return [{**spec, "parameters": list(parameters.values())}, file]


@dataclass
class Operation:
    method: str
    path: str
    spec: Schema
    types: Types

    @property
    def name(self) -> str:
        return identifier(self.spec["operationId"])

    def parameters(self, where: str) -> list[Schema]:
        return [parameter for parameter in self.spec.get("parameters", []) if parameter["in"] == where]

    def successes(self) -> list[Schema]:
        """The content of each kind of success, by media type."""
        return [answer.get("content", {}) for status, answer in self.spec["responses"].items() if status[0] == "2"]

    def has_method(self) -> bool:
        is_stream = all(list(content) == ["text/event-stream"] for content in self.successes())
        return not is_stream and not self.path.startswith(NOT_FOR_PROGRAMS)

    def has_etag(self) -> bool:
        """Whether it is on one record, and so gives its ETag or takes `If-Match`."""
        answers = self.spec["responses"].values()
        gives_one = any("ETag" in answer.get("headers", {}) and JSON in answer.get("content", {}) for answer in answers)
        return gives_one or any(parameter["name"] == "If-Match" for parameter in self.parameters("header"))

    def result(self) -> str:
        hint = f"{class_name(self.name)}Result"
        return union(
            [
                self.types.outside(content[JSON]["schema"], hint) if JSON in content else "bytes" if content else "None"
                for content in self.successes()
            ]
        )

    def page_item(self) -> str | None:
        """The type of its items, if it is a list that goes on by a cursor."""
        fields = self.types.resolve(self.successes()[0].get(JSON, {}).get("schema", {})).get("properties", {})
        takes_cursor = any(parameter["name"] == "cursor" for parameter in self.parameters("query"))
        if not takes_cursor or not {"items", "cursor"} <= fields.keys():
            return None
        return self.types.outside(fields["items"]["items"], f"{class_name(self.name)}Item")

    def signature_and_call(self) -> tuple[str, str]:
        path = self.path.replace(SPACE_PATH, "{self._space_path}")
        names = re.findall(r"\{(\w+)\}", path)
        for name in names:
            path = path.replace(f"{{{name}}}", f"{{segment({identifier(name)})}}")
        positional = [f"{identifier(name)}: str" for name in names]
        call = [repr(self.method), f"f{path!r}" if "{" in path else repr(path)]

        content = self.spec.get("requestBody", {}).get("content", {})
        if JSON in content and content[JSON]["schema"].get("$ref", "").endswith("/Nothing"):
            call.append("body={}")
        elif content:
            hint = f"{class_name(self.name)}Fields"
            body = self.types.outside(content[JSON]["schema"], hint) if JSON in content else "bytes"
            # A PUT replaces the whole record, so its body is never left out by accident.
            is_optional = self.method == "POST" and JSON in content and not self.spec["requestBody"].get("required")
            positional.append(f"body: {body} | None = None" if is_optional else f"body: {body}")
            call.append("body={} if body is None else body" if is_optional else "body=body")

        named, query = [], []
        for parameter in self.parameters("query"):
            name = identifier(parameter["name"])
            annotation = self.types.outside(parameter["schema"], class_name(f"{self.name}_{name}"))
            is_time = self.types.resolve(parameter["schema"]).get("format") == "date-time"
            # These take a date too, so the document gives them no format.
            if is_time or parameter["name"] in ("from", "to"):
                annotation = f"datetime | {annotation}"
            optional = f"{annotation.removesuffix(' | None')} | None = None"
            named.append(f"{name}: {annotation if parameter.get('required') else optional}")
            query.append(f"{parameter['name']!r}: {name}")
        if query:
            call.append(f"query={{{', '.join(query)}}}")

        if any(parameter["name"] == "Idempotency-Key" for parameter in self.parameters("header")):
            named.append("idempotency_key: str | None = None")
            call.append("key=idempotency_key or new_key()")
        elif self.method not in ("GET", "PUT", "PATCH", "DELETE") and self.name not in REPEATABLE_POSTS:
            call.append("is_repeatable=False")
        if self.has_etag():
            named.append("etag: ETag | None = None")
            call.append("etag=etag")
        if self.result() == "bytes":
            call.append("gives_bytes=True")
        return ", ".join(["self", *positional, *(["*", *named] if named else [])]), f"Call({', '.join(call)})"

    def description(self) -> str:
        paragraphs = [self.spec.get("summary", self.name).removesuffix(".") + ".", self.spec.get("description")]
        paragraphs += [
            f"`{identifier(parameter['name'])}`: {parameter['description']}"
            for parameter in self.parameters("query")
            if "description" in parameter
        ]
        return "\n\n".join(filter(None, paragraphs))

    def source(self, is_async: bool) -> list[str]:
        signature, call = self.signature_and_call()
        define, wait, iterator = ("async def", "await ", "AsyncIterator") if is_async else ("def", "", "Iterator")
        lines = [
            f"    {define} {self.name}({signature}) -> {self.result()}:",
            *docstring(self.description(), 8),
            f"        {'' if self.result() == 'None' else 'return '}{wait}self._call({call})",
        ]
        if item := self.page_item():
            lines += [
                f"    def iter_{re.sub('^(list|get)_', '', self.name)}({signature}) -> {iterator}[{item}]:",
                *docstring(f"Every item of `{self.name}`, fetched in pages of `limit`.", 8),
                f"        return self._items({call})",
            ]
        return lines
