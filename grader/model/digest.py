"""Content hashes: what cache keys, lock files and fingerprints are made of."""

from collections.abc import Callable, Mapping
from hashlib import sha256


def digest(*parts: str | bytes) -> str:
    """Hash a sequence of parts, so that moving a boundary between them changes the hash."""
    hasher = sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def digest_files(files: Mapping[str, bytes], renamed: Callable[[str], str] = str) -> str:
    """Two files that are renamed alike both count."""
    named = sorted((renamed(name), content) for name, content in files.items())
    return digest(*(digest(name, content) for name, content in named))
