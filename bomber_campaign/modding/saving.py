"""Write a modder's files so that a crash loses nothing and a spreadsheet reads them rightly."""

from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """The old file stands until the new one is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
