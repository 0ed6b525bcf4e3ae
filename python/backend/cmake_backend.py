"""The hooks by which pip builds the package (PEP 517): CMake installs it into a folder, and that is zipped.

They need only the standard library, so a fresh environment builds dlx without a network. The setting `preset` names
the CMake preset to build in, and the variable CMAKE_ARGS adds to its flags.
"""

import base64
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

PROJECT = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
NAME = f"{PROJECT['name']}-{PROJECT['version']}"
SOURCES = "CMakeLists.txt CMakePresets.json LICENSE pyproject.toml cmake common dlx docs python sudoku tiling"


def metadata() -> str:
    fields = ["Metadata-Version: 2.1", f"Name: {PROJECT['name']}", f"Version: {PROJECT['version']}"]
    fields += [f"Summary: {PROJECT['description']}", f"Requires-Python: {PROJECT['requires-python']}"]
    fields += [f"License: {PROJECT['license']['text']}", "Description-Content-Type: text/markdown"]
    return "\n".join([*fields, "", Path(PROJECT["readme"]).read_text("utf-8")])


def install(preset: str, folder: Path) -> None:
    flags = ["-DDLX_BUILD_PYTHON=ON", "-U_Python_*", f"-DPython_EXECUTABLE={sys.executable}"]
    # Unless pip has supplied pybind11, CMake looks for the system's.
    found = importlib.util.find_spec("pybind11")
    flags += ["-Upybind11_DIR", f"-Dpybind11_ROOT={Path(found.origin).parent if found and found.origin else ''}"]
    build = f"build/{preset}"
    for arguments in (
        ["--preset", preset, *flags, *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
        ["--build", build, "--target", "dlx_python", "--parallel", str(os.cpu_count() or 1)],
        ["--install", build, "--component", "python", "--strip", "--prefix", str(folder)],
    ):
        subprocess.run(["cmake", *arguments], check=True)


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_').replace('.', '_')}"
    with tempfile.TemporaryDirectory() as scratch:
        install((config_settings or {}).get("preset", "python"), Path(scratch))
        paths = sorted(path for path in Path(scratch).rglob("*") if path.is_file())
        files = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
    info = f"{NAME}.dist-info"
    files[f"{info}/LICENSE"] = Path("LICENSE").read_bytes()
    files[f"{info}/METADATA"] = metadata().encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: dlx\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = ""
    with zipfile.ZipFile(Path(wheel_directory, f"{NAME}-{tag}.whl"), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, contents in files.items():
            wheel.writestr(name, contents)
            digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(contents)}\n"
        wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")
    return f"{NAME}-{tag}.whl"


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: dict[str, str] | None = None) -> str:
    info = Path(metadata_directory, f"{NAME}.dist-info")
    info.mkdir()
    (info / "METADATA").write_text(metadata(), "utf-8")
    shutil.copy("LICENSE", info)
    return info.name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as tar:
        Path(scratch, "PKG-INFO").write_text(metadata(), "utf-8")
        for path in [Path(scratch, "PKG-INFO"), *map(Path, SOURCES.split())]:
            tar.add(path, f"{NAME}/{path.name}", filter=lambda entry: None if "__pycache__" in entry.name else entry)
    return f"{NAME}.tar.gz"
