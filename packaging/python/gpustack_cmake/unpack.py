"""Unpacks a wheel that nobody has vouched for."""

from __future__ import annotations

import io
import shutil
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

MAX_BYTES = 16 * 2**30
MAX_MEMBERS = 100_000
MAX_DEPTH = 64
MAX_INDEX_BYTES = 32 * 2**20

_ENCRYPTED = 1


class Refusal(Exception):
    """Its text continues a sentence that begins with the wheel's name."""


class _BoundedReader(io.BufferedReader):
    """zipfile reads the list of members in one piece, and parses it all before we can count."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise Refusal(f"has a list of members beyond the limit of {MAX_INDEX_BYTES >> 20} MiB")
        return super().read(size)


def unpack(wheel: Path, destination: Path) -> None:
    """Writes only plain files and directories. As with pip, a link becomes a file of its text."""
    try:
        with _BoundedReader(io.FileIO(wheel)) as file, zipfile.ZipFile(file) as archive:
            _check(archive.infolist())
            for member in archive.infolist():
                path = destination.joinpath(*_parts(member))
                (path if member.is_dir() else path.parent).mkdir(parents=True, exist_ok=True)
                if not member.is_dir():
                    # zipfile stops at the declared size, so the sum of those is a true bound.
                    with archive.open(member) as source, path.open("xb") as target:
                        shutil.copyfileobj(source, target, 2**20)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise Refusal(f"is a damaged archive: {str(error) or 'it ends too early'}") from error
    except (FileExistsError, NotADirectoryError) as error:
        raise Refusal("is a damaged archive: two of its members have one name") from error
    except OSError as error:
        raise Refusal(f"could not be unpacked in {destination.parent.parent}: {error}") from error


def _parts(member: zipfile.ZipInfo) -> list[str]:
    name = member.filename
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if len(parts) > MAX_DEPTH:
        raise Refusal(f"has a member deeper than the limit of {MAX_DEPTH} directories")
    on_a_drive = ":" in name and any(PureWindowsPath(part).drive for part in parts)
    if name.startswith("/") or "\\" in name or ".." in parts or on_a_drive:
        raise Refusal(f"has a member whose name could lead out of it: {name!r}")
    if not parts or member.header_offset < 0:
        raise Refusal("is a damaged archive: a member has no name or no place")
    return parts


def _check(members: list[zipfile.ZipInfo]) -> None:
    too_many = Refusal(f"has more than the limit of {MAX_MEMBERS} files and directories")
    if len(members) > MAX_MEMBERS:
        raise too_many
    size = sum(member.file_size for member in members)
    if size > MAX_BYTES:
        raise Refusal(f"would unpack to {size} bytes, beyond the limit of {MAX_BYTES >> 30} GiB")
    paths: set[tuple[str, ...]] = set()
    for member in members:
        parts = _parts(member)
        # Directories need no member of their own, but take room too.
        paths.update(tuple(parts[: depth + 1]) for depth in range(len(parts)))
        if len(paths) > MAX_MEMBERS:
            raise too_many
        if member.flag_bits & _ENCRYPTED:
            raise Refusal(f"has an encrypted member: {member.filename!r}")
        # zipfile expands the other methods in memory, with no bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(f"has a member that is neither stored nor deflated: {member.filename!r}")
    if not any(len(path) == 2 and path[0].endswith(".dist-info") for path in paths):
        raise Refusal("is not a wheel: it has no .dist-info directory")
