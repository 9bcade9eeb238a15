"""A C context serves one thread at a time, so each thread has its own for each device."""

import os
import sys
import threading
import weakref
from collections.abc import Callable
from ctypes import c_void_p
from typing import Any

from ._native import HOST, check, library
from ._options import integer


class Context:
    def __init__(self, name: str) -> None:
        self.pid = os.getpid()
        # For other threads, which change settings and collect garbage.
        self.lock = threading.RLock()
        self.handle = c_void_p()
        self._stream_handle = 0
        self._stream: Any = None
        check(library.imdft_ctx_create(name.encode(), self.handle))
        self.device: int = library.imdft_ctx_device(self.handle)

    def use_stream(self, handle: int, stream: Any) -> None:
        if handle != self._stream_handle:
            check(library.imdft_ctx_set_stream(self.handle, handle))
            self._stream_handle = handle
            self._stream = stream  # the library only borrows it

    def destroy(self, destructor: Callable[[c_void_p], None], handle: c_void_p) -> None:
        """Ends this context or something made from it, unless that belongs to the parent of a fork."""
        if handle and self.pid == os.getpid():
            with self.lock:
                destructor(handle)

    # Late in exit CUDA may be gone, and so may this module's names.
    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.destroy(library.imdft_ctx_destroy, self.handle)


class _ThreadContexts(threading.local):
    def __init__(self) -> None:
        self.found: dict[int | str, Context] = {}


class _Process:
    def __init__(self) -> None:
        self.settings: dict[str, int] = {}
        self.start(is_forked=False)

    def start(self, is_forked: bool = True) -> None:
        self.is_forked = is_forked
        self.lock = threading.RLock()
        self.contexts: weakref.WeakSet[Context] = weakref.WeakSet()
        self.of_thread = _ThreadContexts()

    def create(self, name: str) -> Context:
        try:
            context = Context(name)
        except RuntimeError as error:
            if self.is_forked:
                raise RuntimeError(f"{error} (this process was forked; CUDA workers must be spawned)") from None
            raise
        with self.lock:
            for function, value in self.settings.items():
                check(getattr(library, function)(context.handle, value))
            self.contexts.add(context)
        return context

    def call_on_all(self, function: str, *arguments: int) -> None:
        with self.lock:
            contexts = list(self.contexts)
        for context in contexts:
            with context.lock:
                check(getattr(library, function)(context.handle, *arguments))

    def set(self, function: str, keyword: str, value: int) -> None:
        if value < 0:
            raise ValueError(f"{keyword} must not be negative, but is {value}")
        with self.lock:
            self.settings[function] = value
        self.call_on_all(function, value)


_process = _Process()
os.register_at_fork(after_in_child=_process.start)


def context_for(device: str | None, home: int = HOST) -> Context:
    """The calling thread's context for a `device` keyword and an array that lives on `home`."""
    key: int | str
    if device is None or (home != HOST and device in ("auto", "cuda")):
        key = home
    elif isinstance(device, str):
        key = device
    else:
        raise TypeError(f'device must be a string such as "cpu" or "cuda:0", not {device!r}')
    found = _process.of_thread.found
    if key not in found:
        context = _process.create(key if isinstance(key, str) else "cpu" if key == HOST else f"cuda:{key - 1}")
        found[key] = found.setdefault(context.device, context)
    return found[key]


def set_threads(count: int) -> None:
    """Sets the threads that each call on the CPU may use. 0, the default, is the cores this process may use."""
    _process.set("imdft_ctx_set_threads", "count", integer("count", count))


def set_memory_limit(size: int) -> None:
    """Bounds, in bytes, the working memory held for each thread and device. 0, the default, is no bound."""
    _process.set("imdft_ctx_set_memory_limit", "size", min(int(size), sys.maxsize))


def trim() -> None:
    """Frees the cached plans and working memory of every thread."""
    _process.call_on_all("imdft_ctx_trim")
