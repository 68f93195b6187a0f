"""Find the user's files, read them whole or not at all, and write files atomically."""

import bz2
import codecs
import errno
import glob
import gzip
import io
import lzma
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from compression import zstd
from compression._common._streams import DecompressReader
from contextlib import contextmanager
from functools import lru_cache
from itertools import batched
from pathlib import Path
from typing import IO, Any, NoReturn
from uuid import uuid4

from mindsift.tasks.errors import InputError

# The Reddit dumps are compressed with a 2 GiB window, far above zstd's default limit.
_WIDE_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".zst": lambda file: zstd.open(file, options=_WIDE_WINDOW),
    # bz2.open and lzma.open end quietly at a later stream that they cannot parse.
    ".bz2": lambda file: io.BufferedReader(DecompressReader(file, bz2.BZ2Decompressor)),
    ".xz": lambda file: io.BufferedReader(DecompressReader(file, lzma.LZMADecompressor)),
    ".gz": gzip.open,
}
COMPRESSED_SUFFIXES = frozenset(_DECOMPRESSORS)
# A folder with this file is a workspace, whose own Parquet and JSON files are nobody's input.
WORKSPACE_LOCK = ".mindsift.lock"
OUT_OF_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
LONGEST_TEXT = 16 << 20
_ZEROED_TAIL = bytes(16)
_SAMPLE_BYTES = 1 << 18
_SMALL_BYTES, _FEW_FILES, _BUNDLE_FILES = 1 << 19, 16, 250


def content_suffix(path: Path) -> str:
    """The lower-cased suffix beneath any compression: `.csv` for `pool.CSV.gz`."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSED_SUFFIXES else name).suffix


def find_files(patterns: Iterable[str | Path], wanted: Callable[[Path], bool], noun: str) -> list[Path]:
    """Expand files, folders and globs into sorted absolute paths. `wanted` filters what folders hold."""
    found: set[Path] = set()
    for pattern in patterns:
        if not str(pattern).strip():
            raise InputError(f"the path of the {noun} is empty; is a variable unset?")
        path = Path(pattern).expanduser()
        matches = [path] if path.exists() else [Path(name) for name in glob.glob(str(path), recursive=True)]  # noqa: PTH207
        if not matches:
            raise InputError(f"{pattern}: no such file or folder")
        files = [file for match in matches for file in _files_under(match, wanted)]
        if not files:
            raise InputError(f"{pattern}: no {noun} found in this folder")
        found.update(file.parent.resolve() / file.name for file in files)
    return sorted(found)


def bundles[T](things: Sequence[T], path_of: Callable[[T], Path]) -> list[list[T]]:
    """One job's worth each. A shard costs more than reading a small file, so many of those share one."""
    is_small = [path_of(thing).stat().st_size < _SMALL_BYTES for thing in things]
    if sum(is_small) <= _FEW_FILES:
        return [[thing] for thing in things]
    large, small = (
        [t for t, each in zip(things, is_small, strict=True) if each == wanted] for wanted in (False, True)
    )
    return [[thing] for thing in large] + list(map(list, batched(small, _BUNDLE_FILES, strict=False)))


def _files_under(path: Path, wanted: Callable[[Path], bool]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in path.iterdir():
        if child.name.startswith("."):
            continue
        if not (child / WORKSPACE_LOCK).exists() if child.is_dir() else wanted(child):
            yield from _files_under(child, wanted)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into a message that names it."""
    try:
        yield
    except EOFError:
        raise InputError(f"{path}: the file is cut short; is it an unfinished download?") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: the file mixes encodings; save it as UTF-8") from None
    except (OSError, zstd.ZstdError, lzma.LZMAError, zlib.error) as error:
        if getattr(error, "errno", None) in OUT_OF_SPACE:
            raise
        cause = getattr(error, "strerror", None) or "the compressed data is damaged or in another format"
        raise InputError(f"{path}: {cause}") from None


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedIOBase]:
    """Open a file, decompressed according to its suffix. A damaged or unfinished one is an InputError."""
    with open_measured(path) as (stream, _):
        yield stream


@contextmanager
def open_measured(path: Path) -> Iterator[tuple[io.BufferedIOBase, Callable[[], float]]]:
    """Like `open_bytes`, with a function that gives the share of the file that has been read."""
    with reading(path), path.open("rb") as file:
        size = path.stat().st_size

        def share_read() -> float:
            return file.tell() / max(size, 1)

        # Several formats take trailing zeros for padding, and would end early without complaint.
        file.seek(max(0, size - len(_ZEROED_TAIL)))
        if file.read() == _ZEROED_TAIL:
            raise InputError(f"{path}: the file ends in zeros; is it an unfinished download?")
        file.seek(0)
        decompress = _DECOMPRESSORS.get(path.suffix.lower())
        if decompress is None:
            yield file, share_read
            return
        with decompress(file) as stream:
            yield stream, share_read


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """A file that a person saved, in any encoding that editors and spreadsheets use."""
    with open_bytes(path) as stream:
        text = io.TextIOWrapper(stream, _encoding(path))  # type: ignore[type-var]
        yield text
        text.detach()


def utf8_blocks(path: Path, size: int) -> Iterator[bytes]:
    """The same text in blocks of whole lines, without the cost of decoding what is UTF-8 already."""
    is_utf8 = _encoding(path) == "utf-8-sig"
    with open_bytes(path) if is_utf8 else open_text(path) as opened:
        file: Any = opened
        while block := file.read(size):
            check_length(rest := file.readline(LONGEST_TEXT + 1), path)
            block = (block + rest).removeprefix(codecs.BOM_UTF8) if is_utf8 else (block + rest).encode()
            yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def _encoding(path: Path) -> str:
    """It shows in the first stretch that is not ASCII."""
    with open_bytes(path) as stream:
        while (sample := stream.read(_SAMPLE_BYTES)) and sample.isascii() and b"\0" not in sample[:2]:
            pass
        while sample[-1:] >= b"\x80" and len(sample) < 2 * _SAMPLE_BYTES and (more := stream.read(2)):
            sample += more  # up to the end of a character
    if not (encoding := encoding_of(sample)):
        raise InputError(f"{path}: the file is not text; save it as UTF-8")
    return encoding


def read_text(path: Path) -> str:
    with open_text(path) as file:
        return file.read()


@lru_cache(maxsize=4)
def encoding_of(sample: bytes) -> str | None:
    import charset_normalizer

    known = ["utf_8", "utf_16", "cp1252"]
    found = charset_normalizer.from_bytes(sample, cp_isolation=known, threshold=9, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are almost never anything else, however odd their text looks.
    possible = {name for match in found for name in match.could_be_from_charset}
    best = found.best()
    return "utf-8-sig" if "utf_8" in possible else best.encoding if best else None


def check_length(text: str | bytes, path: Path) -> None:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"{path}: one text or line is over {LONGEST_TEXT:,} characters long")


def decompress_frame(frame: bytes, limit: int) -> bytes:
    decompressor = zstd.ZstdDecompressor(options=_WIDE_WINDOW)
    content = decompressor.decompress(frame, limit)
    if not decompressor.eof:
        raise OSError(errno.EINVAL, f"a block is damaged, or holds over {limit >> 20} MiB")
    return content


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid4().hex[:8]}.{path.name}")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def link_or_copy(source: str | Path, target: str | Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # Some file systems have no links.
        shutil.copy2(source, target)


def refuse_to_replace(path: Path, holding: str) -> NoReturn:
    raise InputError(f"{path}: this file exists and may hold {holding}; choose another or pass --overwrite")
