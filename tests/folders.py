"""What a folder holds."""


def contents(folder):
    """The bytes of each file, by its path from the folder."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
