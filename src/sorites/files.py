"""Opens users' text files, however they were saved, and writes files atomically."""

import gzip
import math
import os
import re
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from sorites.errors import FileError

STANDARD_OUTPUT = ("-", "/dev/stdout")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # The library tries UTF-16 and UTF-32 only after their marks.
_MISREAD_MARK = "\xef\xbb\xbf"  # A damaged UTF-8 file with a byte order mark starts so when read as Windows-1252.


@dataclass(frozen=True)
class HeldFile:
    """A file that was sent, and is on no disk. Its name only says what kind it is, and how messages call it."""

    name: str
    data: bytes


def read_bytes(path: str | HeldFile) -> bytes:
    """Returns a file's bytes, unpacked if they are gzipped. The path `-` is standard input."""
    try:
        if isinstance(path, HeldFile):
            data = path.data
        else:
            data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(f"{name_of(path)}: {getattr(error, 'strerror', None) or error}") from error


def name_of(path: str | HeldFile) -> str:
    return path.name if isinstance(path, HeldFile) else path


def read_text(path: str | HeldFile) -> str:
    return decoded(read_bytes(path), name_of(path))


def decoded(data: bytes, path: str) -> str:
    """Returns `data` read as its byte order mark says, or else as UTF-8, or else as Windows-1252.

    Raises FileError, which names `path`, if it is none of these or is not text.
    """
    if data.isascii() and b"\0" not in data:
        return data.decode()
    from charset_normalizer import from_bytes  # Imported late, since it takes longer than a small rulebook does.

    # The library's guess at which reading looks most like a language is wrong for short files: it takes "€5" in UTF-8
    # for Windows-1252, and rejects "€5" in Windows-1252. A sample of one character and a threshold that nothing
    # reaches switch the guess off, so the first encoding that fits every byte is taken.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    text = str(match)
    is_wide = text[:8].count("\0") >= 3  # UTF-16 and UTF-32, read as anything else, have NULs between their letters.
    if match is None or is_wide or text.startswith(_MISREAD_MARK):
        raise FileError(f"{path}: this is not text in an encoding that can be recognised; save it as UTF-8")
    if "\0" in text:
        line = len(re.findall(r"\r\n?|\n", text[: text.index("\0")])) + 1
        raise FileError(f"{path}, line {line}: it holds a NUL byte, so the file is damaged or is not text")
    return text


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path beside `path`, which takes its place only once it is written whole.

    A file that is replaced keeps its mode, and its owner and group as far as this user may give them.
    """
    path = path.resolve()  # through a link, to keep the link
    scratch = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path}: this is not an ordinary file")
        old = path.stat() if path.exists() else None
        if old is not None:
            scratch.touch(0o600)  # The old file may be private, so the new one is while it is written.
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if old is not None:
            _copy_permissions(old, scratch)
        scratch.replace(path)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):  # Some file systems, such as FAT, have no modes.
        path.chmod(stat.S_IMODE(old.st_mode))


def is_same(one: str, other: str) -> bool:
    return "-" not in (one, other) and Path(one).resolve() == Path(other).resolve()


def check_writable(path: str) -> None:
    """Raises FileError if `path` cannot be written, so that long work is not done in vain."""
    target = Path(path).resolve()
    if os.path.isdir(target) or not os.path.isdir(target.parent) or not os.access(target.parent, os.W_OK):
        raise FileError(f"{path}: a file cannot be written there")


def write_lines(path: str, lines: Iterable[str]) -> None:
    """Writes the lines as UTF-8. The path `-` is standard output, and a name that ends in .gz is gzipped."""
    if path in STANDARD_OUTPUT:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
        return
    with replacing(Path(path)) as scratch, scratch.open("wb") as raw:
        packed = gzip.GzipFile("", "wb", fileobj=raw, mtime=0) if path.endswith(".gz") else nullcontext(raw)
        with packed as file:
            file.writelines(f"{line}\n".encode(errors="replace") for line in lines)  # A file's name may not be text.


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields a scratch folder that becomes `path` once it is written whole. Nothing is overwritten."""
    scratch = path.resolve().with_name(f".{path.resolve().name}.{os.getpid()}.partial")
    try:
        if path.exists() and (path.is_file() or any(path.iterdir())):
            raise FileError(f"{path}: it is not empty; choose another folder")
        scratch.mkdir(parents=True)
        yield scratch
        scratch.replace(path.resolve())
    except OSError as error:
        raise FileError(f"{path}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
