"""Print the licence notices of the crates that are compiled into a package, such as siglum-cli."""

import json
import subprocess
import sys
from pathlib import Path

NOTICES = ("licen", "copying", "copyright", "notice", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def notices(folder: Path) -> list[Path]:
    """Some crates keep the notices of their fonts and tables beside those."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".rs")
    return sorted(file for file in files if any(it in file.name.lower() for it in NOTICES))


def main() -> None:
    listed = ["--package", sys.argv[1], "--edges", "normal", "--prefix", "none"]
    used = {tuple(line.split()[:2]) for line in cargo("tree", *listed).splitlines()}
    crates = json.loads(cargo("metadata", "--all-features", "--format-version", "1"))["packages"]
    sections = ["Siglum is built with the following crates, under these licences."]
    for crate in sorted(crates, key=lambda crate: (crate["name"], crate["version"])):
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            title = f"{crate['name']} {crate['version']} ({crate['license']})"
            sections.append(f"{'=' * 80}\n{title}\n{', '.join(crate['authors'])}")
            files = notices(Path(crate["manifest_path"]).parent)
            sections += [file.read_text(encoding="utf-8", errors="replace") for file in files]
    sys.stdout.buffer.write("\n\n".join(sections).encode())


if __name__ == "__main__":
    main()
