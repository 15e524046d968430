"""Moves what a program prints into the grader's files."""

import os

_CHUNK = 1 << 16
_buffer = memoryview(bytearray(_CHUNK))
_zeros = memoryview(bytes(_CHUNK))


class Stream:
    """A fresh pipe for one run's stdout or stderr."""

    def __init__(self, file: int) -> None:
        self.fd, self.program_end = os.pipe()
        self.size = 0
        self._file = file

    def take(self, limit: int) -> None:
        """Move what is ready, up to one byte past the limit."""
        count = os.readv(self.fd, [_buffer[: limit + 1 - self.size]])
        rest = _buffer[:count]
        while rest:
            written = os.pwrite(self._file, rest, self.size)
            self.size += written
            rest = rest[written:]
        _buffer[:count] = _zeros[:count]  # Or a later warm fork would find it there.

    def close(self) -> None:
        os.close(self.fd)
        os.close(self.program_end)
