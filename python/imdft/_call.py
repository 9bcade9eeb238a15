"""What every operation does round its C call: choose a context, find or make the result, follow the stream."""

import functools
from collections.abc import Callable
from typing import Any

from ._context import Context, context_for
from ._forms import Form
from ._kinds import NUMPY, Array
from ._native import HOST, Mat, check, library
from ._operand import Operand, allocate, writable

Call = Callable[..., int]
"""Takes the context, each source's matrix and the result's, and gives the C status."""


def with_arguments(function: Callable[..., int], *arguments: object) -> Call:
    """For a C function that takes a context, matrices, and then these."""
    return lambda context, *mats: function(context.handle, *mats, *arguments)


def run(call: Call, sources: list[Operand], form: Form, out: Array | None, device: str | None) -> Array:
    return run_in(context_for(device, sources[0].device), call, sources, form, out).array


def run_in(context: Context, call: Call, sources: list[Operand], form: Form, out: Array | None) -> Operand:
    home = sources[0]
    reachable = (HOST, context.device)
    operands = [source if source.device in reachable else source.on_host() for source in sources]

    shape = _shape_if_possible(form)
    if shape is None:
        _explain(call, context, operands)
        raise ValueError(f"the result would have the shape {form.shape}")
    result = allocate(home.kind, form, shape, home.device) if out is None else writable(out, form, shape)
    if result.device not in reachable:
        work = allocate(NUMPY, form, shape, HOST)
    elif result.mat is None:
        work = allocate(result.kind, form, shape, result.device)
    else:
        work = result

    operands.append(work)
    _call_on_stream(call, context, operands)
    if work is not result:
        result.kind.assign(result.array, work.array)
    return result


@functools.lru_cache(maxsize=512)
def _shape_if_possible(form: Form) -> tuple[int, ...] | None:
    return form.shape if min(form[:4]) > 0 else None


def _explain(call: Call, context: Context, sources: list[Operand]) -> None:
    """Raises the library's reason for refusing a call that can have no result."""
    unused = Mat()
    with context.lock:
        check(call(context, *[source.mat for source in sources], unused))
    library.imdft_mat_release(unused)


def _call_on_stream(call: Call, context: Context, operands: list[Operand]) -> None:
    """Queues the call on the current stream of the first GPU array's library."""
    mats = []
    leader = None
    handle, stream = 0, None
    other_streams: list[Any] = []
    for operand in operands:
        mats.append(operand.mat)
        if operand.device == HOST or operand.kind is leader:
            continue
        if leader is None:
            leader = operand.kind
            handle, stream = leader.stream(operand.device)
        else:
            other_handle, other = operand.kind.stream(operand.device)
            if other_handle != handle:
                other_streams.append(other)

    # A second library on another stream knows nothing of this one, so the host waits before and after.
    for other in other_streams:
        other.synchronize()
    with context.lock:
        context.use_stream(handle, stream)
        check(call(context, *mats))
        if other_streams:
            check(library.imdft_ctx_sync(context.handle))
