"""What a fork does to itself before it becomes the program."""

import os
import resource
import sys

from . import census, kernel
from .meter import THREADS
from .wire import Order, Policy

_OPEN_FILES = 1024
_FOREVER = 10**9


class Cell:
    """Prepared once, since a fork pays for every page of the supervisor that it touches."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._ruleset = self._filter = None
        if policy.landlock_abi:
            self._ruleset = kernel.make_ruleset(policy.landlock_abi, policy.grants)
        if policy.syscall_filter:
            self._filter = kernel.SyscallFilter(policy.syscall_filter, policy.pid_slots)
        # The kernel counts threads by user, and only a uid of its own starts at none.
        self._others = 0 if policy.user else census.threads_on_machine() + 4 * THREADS
        self._hard = {
            kind: resource.getrlimit(kind)[1]
            for kind in (resource.RLIMIT_CPU, resource.RLIMIT_FSIZE, resource.RLIMIT_NPROC)
        }
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        files = _within(_OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
        os.umask(0o022)
        os.chdir(policy.folder)

    def backstops(self, order: Order) -> list[tuple[int, tuple[int, int]]]:
        """Kernel limits a little above the real ones, which hold between the meter's looks."""
        wanted = {
            resource.RLIMIT_CPU: int(min(order.cpu_seconds, _FOREVER)) + 2,
            resource.RLIMIT_FSIZE: max(order.given_bytes + order.disk_bytes, order.output_bytes)
            + 1,
        }
        if sys.platform == "linux":
            wanted[resource.RLIMIT_NPROC] = self._others + order.processes + 2 * THREADS
        limits = {kind: _within(value, self._hard[kind]) for kind, value in wanted.items()}
        return [(kind, (value, value)) for kind, value in limits.items()]

    def enter(self, backstops: list[tuple[int, tuple[int, int]]], stdout: int, stderr: int) -> None:
        policy = self._policy
        os.setpgid(0, 0)
        stdin, stdout = policy.channel or (os.open(policy.stdin, os.O_RDONLY), stdout)
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        for kind, limit in backstops:
            resource.setrlimit(kind, limit)
        if sys.platform == "linux":
            kernel.die_with_parent()
        if self._ruleset is not None:
            kernel.enter_ruleset(self._ruleset)
        if self._filter:
            self._filter.enter()


def _within(value: int, hard: int) -> int:
    return value if hard == resource.RLIM_INFINITY else min(value, hard)
