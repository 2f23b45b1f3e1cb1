"""Run the tests at both ends of what pyproject.toml allows. Arguments go to pytest."""

import re
import subprocess
import sys
import tomllib

from pythons import NEWEST, OLDEST, ROOT, make_environment


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    return [re.sub(r">=([\w.]+)(,[^;]*)?", r"==\1", requirement) for requirement in wanted]


def main(arguments: list[str]) -> None:
    failed = []
    for name, version, pins in (("newest", NEWEST, []), ("lowest", OLDEST, lowest_versions())):
        print(f"Python {version}, with the {name} version of each library", flush=True)
        programs = make_environment(ROOT / "build" / name, version, "--editable", f"{ROOT}[test]", *pins)
        if subprocess.run([programs / "python", "-m", "pytest", *arguments], cwd=ROOT).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Tests failed on the {' and the '.join(failed)} versions.")


if __name__ == "__main__":
    main(sys.argv[1:])
