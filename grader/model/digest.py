"""Content hashes: what cache keys, lock files and fingerprints are made of."""

from collections.abc import Mapping
from hashlib import sha256


def digest(*parts: str | bytes) -> str:
    """Hash a sequence of parts, so that moving a boundary between them changes the hash."""
    hasher = sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def digest_files(files: Mapping[str, bytes]) -> str:
    return digest(*(digest(name, files[name]) for name in sorted(files)))
