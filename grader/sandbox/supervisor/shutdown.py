"""Lets a warm fork skip Python's teardown when no program could tell.

Teardown touches every object, and so copies every page of the fork: it is two thirds of a short
case. It is skipped only after a script that ran to its end and left nothing with a finalizer.
Anything else, and any doubt, gets the interpreter's own shutdown.
"""

import _io  # type: ignore[import-not-found, unused-ignore]
import _thread
import _weakref  # type: ignore[import-not-found, unused-ignore]
import atexit
import gc
import os
import sys
from types import GeneratorType

_exit = os._exit
_streams = sys.stdout, sys.stderr
_modules = sys.modules
_HIDE_THEIR_STATE = ("gc", "_ctypes", "_cffi_backend")


def prepare() -> None:
    """Call just before the script. The handler is registered first, so it runs last."""
    if atexit._ncallbacks() == 0:
        atexit.register(_leave_early)
        gc.freeze()  # From here on, `gc.get_objects` lists only what is new.


def _leave_early() -> None:
    try:
        if _ran_to_its_end() and _nothing_to_finalize():
            for stream in _streams:
                stream.flush()
            _exit(0)
    except Exception:  # The program may have changed anything, even the built-in names.
        pass
    gc.unfreeze()


def _ran_to_its_end() -> bool:
    """Python takes `__file__` back after a script, unless SystemExit cuts that short."""
    main = vars(_modules["__main__"])
    started = type(main.get("__loader__")).__name__ == "SourceFileLoader"
    exited = "__file__" in main or "__cached__" in main
    return started and not exited and not hasattr(sys, "last_value")


def _nothing_to_finalize() -> bool:
    if _thread._count() or any(name in _modules for name in _HIDE_THEIR_STATE):
        return False
    if sys.stdout is not _streams[0] or sys.stderr is not _streams[1]:
        return False
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if _may_matter(kind)}
    return not kinds or all(_is_inert(each) for each in objects if type(each) in kinds)


def _may_matter(kind: type) -> bool:
    watches = (_weakref.ref, *_PROXIES, type)
    return hasattr(kind, "__del__") or issubclass(kind, watches)


_PROXIES = (_weakref.ProxyType, _weakref.CallableProxyType)
_FILES = (_io.FileIO, _io.BufferedReader, _io.BufferedWriter, _io.TextIOWrapper)


def _is_inert(thing: object) -> bool:
    kind = type(thing)
    if kind in _PROXIES:
        return False
    if isinstance(thing, type):  # Its instances may be of a sort that `gc` does not list.
        return "__del__" not in vars(thing)
    if kind is _weakref.ref:
        callback = thing.__callback__  # type: ignore[attr-defined]
        return callback is None or callback.__name__ == "_destroy"  # The caches of `abc`.
    if isinstance(thing, GeneratorType):
        return thing.gi_frame is None
    return kind in _FILES and (thing.closed or not thing.writable())  # type: ignore[attr-defined]
