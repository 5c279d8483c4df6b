"""The API's OpenAPI description, made from the request and reply models."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from knightweb.formats.boards.common import ROLES
from knightweb.service import replies
from knightweb.service.files import ImportReply
from knightweb.service.operations import PUBLIC

IMPORT_QUERY = {role: ("string", f"Marks that mean {role}") for role in ROLES} | {
    "attacks": ("boolean", "In a FEN, also block the squares that Black attacks"),
    "enemies": ("boolean", "In a FEN, Black's pieces are enemies"),
    "captures": ("boolean", "In a FEN, Black's pieces are to be captured"),
    "base": ("integer", "0 or 1: what rows and columns count from"),
    "side": ("integer", "Squares along a picture's longer side"),
}
ERRORS = {
    "400": "The body is not a JSON object",
    "413": "Past a size limit",
    "422": "Not a valid puzzle",
    "503": "The queue is full; see Retry-After",
}

Json = dict[str, Any]


def _content(model: Any, schemas: Json) -> Json:
    schema = TypeAdapter(model).json_schema(ref_template="#/components/schemas/{model}")
    schemas |= schema.pop("$defs", {})
    return {"application/json": {"schema": schema}}


def _post(name: str, summary: str, body: Json, reply: Any, schemas: Json) -> Json:
    answers = {"200": (reply, "The answer")}
    answers |= {status: (replies.ErrorReply, meaning) for status, meaning in ERRORS.items()}
    return {
        "operationId": name,
        "summary": summary,
        "requestBody": {"required": True, "content": body},
        "responses": {
            status: {"description": meaning, "content": _content(model, schemas)}
            for status, (model, meaning) in answers.items()
        },
    }


@cache
def description() -> Json:
    schemas: Json = {}
    routes: list[tuple[str, str, Json, Any]] = []
    for name, operation in PUBLIC.items():
        reply = operation.reply_type
        if operation.needs_solvers:
            reply |= replies.UndecidedReply
        routes.append((name, operation.summary, _content(operation, schemas), reply))
    raw = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    routes.append(("import", "Read a file or a paste", raw, ImportReply))
    paths = {f"/api/v1/{route[0]}": {"post": _post(*route, schemas)} for route in routes}
    paths["/api/v1/import"]["post"]["parameters"] = [
        {"name": name, "in": "query", "description": meaning, "schema": {"type": kind}}
        for name, (kind, meaning) in IMPORT_QUERY.items()
    ]
    health = {"200": {"description": "Ready"}, "503": {"description": "The solvers are loading"}}
    paths["/healthz"] = {"get": {"operationId": "health", "responses": health}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "knightweb", "version": "1", "license": {"name": "MIT"}},
        "paths": paths,
        "components": {"schemas": schemas},
    }
