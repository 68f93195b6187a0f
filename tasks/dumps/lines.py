"""Read a dump, whatever its container, as blocks of whole lines."""

import struct
from collections.abc import Iterator
from pathlib import Path

from mindsift.tasks.errors import InputError
from mindsift.tasks.files import decompress_frame, open_measured

# Small enough for a block and its decoded rows to stay in the processor's cache.
BLOCK_BYTES = 512 << 10
MAX_LINE_BYTES = 64 << 20
_MAX_FRAME_BYTES = 1 << 30


def line_blocks(path: Path) -> Iterator[tuple[bytes, float]]:
    """Each block, with the share of the file read by then. Only the last can lack a final newline."""
    if path.suffix.lower() == ".zst_blocks":
        yield from _framed_blocks(path)
        return
    with open_measured(path) as (stream, share_read):
        while block := stream.read(BLOCK_BYTES):
            if b"\n" not in block and b'}\r{"' in block:
                raise InputError(f"{path}: its lines end in a carriage return alone; save it with LF or CRLF")
            rest = stream.readline(MAX_LINE_BYTES)
            if len(rest) == MAX_LINE_BYTES:
                raise InputError(f"{path}: a line is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
            yield block + rest, share_read()


def _framed_blocks(path: Path) -> Iterator[tuple[bytes, float]]:
    """Arctic Shift's format: sized zstd frames, each a row count, each row's place, and then the rows."""
    with open_measured(path) as (stream, share_read):
        while header := stream.read(4):
            size = int.from_bytes(header, "little")
            if not 0 < size <= _MAX_FRAME_BYTES:
                raise InputError(f"{path}: a block has an impossible size; is it an unfinished download?")
            frame = stream.read(size)
            if len(frame) < size:
                raise EOFError
            block = decompress_frame(frame, _MAX_FRAME_BYTES)
            start = 4 + 8 * int.from_bytes(block[:4], "little")
            places = list(struct.iter_unpack("<II", block[4:start])) if start <= len(block) else None
            if places is None or any(start + offset + length > len(block) for offset, length in places):
                raise InputError(f"{path}: a block's index points outside the block")
            rows = (
                block[start + offset : start + offset + length].rstrip(b"\n") for offset, length in places
            )
            yield b"\n".join(rows) + b"\n", share_read()
