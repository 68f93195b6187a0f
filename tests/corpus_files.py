"""Small corpora in the layouts that users bring."""

import gzip
import json


def write_split(path, *users):
    """Each user is an (id, label, posts) triple, or the bytes of a line."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [
        user
        if isinstance(user, bytes)
        else json.dumps([dict(zip(("id", "label", "posts"), user, strict=True))]).encode()
        for user in users
    ]
    content = b"\n".join(lines)
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def write_subject(path, subject, *writings):
    """Each writing is a (day, title, text) triple, padded as the collections pad them."""
    path.parent.mkdir(parents=True, exist_ok=True)
    elements = "".join(
        f"<WRITING>\n<TITLE> {title} </TITLE><DATE> 2014-07-{day:02} 23:01:02 </DATE>"
        f"<INFO> reddit post </INFO><TEXT> {text} </TEXT></WRITING>\n"
        for day, title, text in writings
    )
    path.write_text(f"<INDIVIDUAL>\n<ID>{subject}</ID>\n{elements}</INDIVIDUAL>", encoding="utf-8")
    return path
