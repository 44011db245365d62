"""The site's Python: which packages it needs, and where a browser gets each one.

The needs are read from teachkit's own requirements. `web/python/start.mjs` reads the result.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from teachkit.errors import InputError, option
from teachkit.files import PACKAGE, shipped, utf8, write

PYODIDE, PYTHON, ABI = "314.0.8", "3.14", "2026_0"
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
RUNTIME = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}
BROWSER |= {"python_version": PYTHON, "python_full_version": f"{PYTHON}.2"}

KERNEL = ["ipython==9.12.0", "jedi==0.19.2", "micropip==0.11.1", "comm"]  # as in this Pyodide
# These are compiled, or need a package that is, so they come from Pyodide's distribution.
COMPILED = {
    "numpy",
    "pandas",
    "matplotlib",
    "scipy",
    "scikit-learn",
    "lxml",
    "pillow",
    "jsonschema",
}
UNUSED = {"sphinx", "docutils", "widgetsnbextension", "jupyterlab-widgets"}  # never imported

Entry = dict[str, Any]  # one package in Pyodide's lock file


def check_runtime(folder: Path) -> Path:
    """Refuse a folder that does not hold the Pyodide which the site is made for."""
    missing = [name for name in RUNTIME if not (folder / name).is_file()]
    if missing or f'"{PYODIDE}"'.encode() not in (folder / "pyodide.mjs").read_bytes():
        raise InputError(
            f"{folder} does not contain Pyodide {PYODIDE}. {option('pyodide')} takes the unpacked "
            "npm package or full distribution of that version: the folder with pyodide.mjs in it."
        )
    return folder


def add_python(folder: Path, runtime: Path | None) -> None:
    """Put the wheels, any runtime, and packages.json in a folder."""
    carried = {} if runtime is None else carry(runtime, folder)
    from_pyodide = COMPILED
    if runtime and "numpy" not in carried:  # the npm package has none, and every lesson needs it
        from_pyodide = COMPILED - {"numpy"}
    wheels = [*kit_wheels(folder), *download_all(from_pyodide, folder)]
    own = {entry["name"]: entry for entry in map(lock_entry, wheels)}
    own["teachkit-tables"]["imports"] = []  # start.mjs loads it with pandas
    index = {
        "runtime": "./" if runtime else OFFICIAL,
        "distribution": OFFICIAL,
        "carried": carried | own,
        "on_demand": sorted({*own, *COMPILED}),
    }
    write({folder / "packages.json": utf8(json.dumps(index, indent=1))}, overwrite=False)


def carry(runtime: Path, folder: Path) -> dict[str, Entry]:
    """Copy the runtime, and such of the compiled packages and their needs as lie beside it."""
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())["packages"]
    names = sorted(COMPILED)
    for name in names:  # the list grows
        names += [
            need for need in map(canonicalize_name, lock[name]["depends"]) if need not in names
        ]
    found = {name: lock[name] for name in names if (runtime / lock[name]["file_name"]).is_file()}
    for file in [*RUNTIME, *(entry["file_name"] for entry in found.values())]:
        shutil.copyfile(runtime / file, folder / file)
    return found


def download_all(left_out: set[str], folder: Path) -> list[Path]:
    """The wheels that the kernel and the course need, a level of dependencies at a time.

    pip's own search for dependencies would choose them for this computer, not for a browser.
    """
    wheels: dict[str, Path] = {}
    level = [*map(Requirement, KERNEL), *needs(metadata.distribution("teachkit"), "course")]
    while level := [each for each in level if name_of(each) not in {*left_out, *UNUSED, *wheels}]:
        with TemporaryDirectory() as new:
            download([f"{each.name}{each.specifier}" for each in level], Path(new))
            fetched = [without_tests(wheel, folder) for wheel in Path(new).iterdir()]
        wheels |= {wheel_name(wheel): wheel for wheel in fetched}
        packages = metadata.distributions(path=list(map(str, fetched)))
        level = [need for package in packages for need in needs(package)]
    return list(wheels.values())


def needs(package: metadata.Distribution, extra: str = "") -> list[Requirement]:
    """What a package needs in a browser."""
    listed = map(Requirement, package.requires or [])
    browser = BROWSER | {"extra": extra}
    return [need for need in listed if not need.marker or need.marker.evaluate(browser)]


def download(requirements: Iterable[str], folder: Path) -> None:
    """Fetch wheels that run in Pyodide with pip, so that its settings and its cache apply."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += [f"--platform=pyemscripten_{ABI}_wasm32", f"--python-version={PYTHON}"]
    command += [f"--dest={folder}", "--quiet", *requirements]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"pip could not download the site's packages:\n{done.stderr[-2000:]}")


def name_of(requirement: Requirement) -> str:
    return canonicalize_name(requirement.name)


def wheel_name(wheel: Path) -> str:
    return canonicalize_name(wheel.name.split("-")[0])


def without_tests(wheel: Path, folder: Path) -> Path:
    """A copy of a wheel. Its tests, a third of NumPy's, would only slow a first visit."""
    with ZipFile(wheel) as archive:
        files = {at: archive.read(at) for at in archive.namelist() if "/tests/" not in at}
    name, version, *tags = wheel.stem.split("-")
    return pack(files, f"{name}-{version}", "-".join(tags[-3:]), folder)


def kit_wheels(folder: Path) -> Iterator[Path]:
    """The running teachkit with its data, and apart from it the large tables that pandas reads."""
    paths = {path.relative_to(PACKAGE.parent): path for path in PACKAGE.rglob("*")}
    paths = {at: path for at, path in paths.items() if not {"shipped", "__pycache__"} & {*at.parts}}
    for path in shipped("datasets").rglob("*"):
        paths["teachkit/shipped/datasets" / path.relative_to(shipped("datasets"))] = path
    kit = {at.as_posix(): path.read_bytes() for at, path in paths.items() if path.is_file()}
    tables = {at: kit.pop(at) for at in list(kit) if at.endswith(".csv.gz")}
    version = metadata.version("teachkit")
    for name, files in ("teachkit", kit), ("teachkit_tables", tables):
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        files[f"{name}-{version}.dist-info/METADATA"] = about.encode()
        yield pack(files, f"{name}-{version}", "py3-none-any", folder)


def pack(files: dict[str, bytes], release: str, tags: str, folder: Path) -> Path:
    """Write a wheel. Its name changes only with its content, so no browser uses an old copy."""
    wheel = folder / f"{release}.whl"
    with ZipFile(wheel, "w") as archive:
        for at, content in sorted(files.items()):
            archive.writestr(ZipInfo(at), content, ZIP_DEFLATED)  # with no date
    stamp = sha256(wheel.read_bytes()).hexdigest()[:12]
    return wheel.rename(folder / f"{release}-0{stamp}-{tags}.whl")


def lock_entry(wheel: Path) -> Entry:
    """A wheel as Pyodide lists it. It names no dependencies: each is loaded when imported."""
    with ZipFile(wheel) as archive:
        tops = {file.split("/")[0].removesuffix(".py") for file in archive.namelist()}
    return {
        "name": wheel_name(wheel),
        "version": wheel.name.split("-")[1],
        "file_name": wheel.name,
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }
