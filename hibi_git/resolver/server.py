"""A resolver's side of the protocol: framing and dispatch."""

import os
import sys
from collections.abc import Callable
from typing import Any

import msgspec

from .protocol import (
    DescribeResult,
    ResolveParams,
    ResolveResult,
    RpcError,
    RpcResponse,
    VerifyParams,
    VerifyResult,
)

METHOD_NOT_FOUND = -32601
Json = dict[str, Any]


class _Request(msgspec.Struct):
    id: int
    method: str
    params: msgspec.Raw = msgspec.Raw(b"null")


def serve_resolver(
    describe: DescribeResult | Json | Callable[[], DescribeResult | Json],
    resolve: Callable[[ResolveParams], ResolveResult | Json] | None = None,
    verify: Callable[[VerifyParams], VerifyResult | Json] | None = None,
) -> None:
    """Answer hibi's requests until it closes standard input. An exception becomes an error response."""
    handlers: dict[str, tuple[Any, Any]] = {
        "describe": (lambda _: describe() if callable(describe) else describe, Any),
        "resolve": (resolve, ResolveParams),
        "verify": (verify, VerifyParams),
    }
    # The protocol moves to descriptors of its own, out of the way of handlers and of what they start.
    with open(os.dup(0), "rb", buffering=2**20) as requests, open(os.dup(1), "wb") as responses:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        for line in requests:
            try:
                request = msgspec.json.decode(line, type=_Request)
            except msgspec.DecodeError as error:  # with no id, there is nothing to answer
                print(f"not a request: {error}", file=sys.stderr)
                continue
            responses.write(_answer(request, *handlers.get(request.method, (None, Any))) + b"\n")
            responses.flush()


def _answer(request: _Request, handler: Callable[[Any], Any] | None, kind: Any) -> bytes:
    if handler is None:
        error = RpcError(f"unknown method: {request.method}", METHOD_NOT_FOUND)
    else:
        try:
            result = handler(msgspec.json.decode(request.params, type=kind))
            return msgspec.json.encode(
                RpcResponse(request.id, {} if result is None else result, jsonrpc="2.0")
            )
        except Exception as cause:
            sys.excepthook(type(cause), cause, cause.__traceback__)
            error = RpcError(f"{type(cause).__name__}: {cause}".encode(errors="replace").decode())
    return msgspec.json.encode(RpcResponse(request.id, error=error, jsonrpc="2.0"))
