"""Finds a project's module whose file differs from the import in letter case or in how accents
are stored. Python asks this finder last, so it changes no import that works without it."""

import os
import sys

BUILD = os.path.dirname(__file__)


class OtherSpellings:
    @staticmethod
    def find_spec(name: str, path: "list[str] | None" = None, target: object = None) -> object:
        from importlib.util import spec_from_file_location
        from unicodedata import normalize

        wanted = normalize("NFKC", name.rpartition(".")[2]).lower()
        for folder in path or sys.path:
            if not folder.startswith(BUILD):
                continue
            files = [
                entry if entry.lower().endswith(".py") else os.path.join(entry, "__init__.py")
                for entry in os.listdir(folder)
                if normalize("NFKC", entry).lower() in (wanted, wanted + ".py")
            ]
            if len(files) == 1 and os.path.isfile(os.path.join(folder, files[0])):
                return spec_from_file_location(name, os.path.join(folder, files[0]))
        return None


sys.meta_path.append(OtherSpellings)  # type: ignore[arg-type]
