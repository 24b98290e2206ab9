# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds the Python module with CMake, which takes more options from CMAKE_ARGS."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent


class CMakeBuild(build_ext):  # type: ignore[misc]
    """Replaces the compiler calls of setuptools."""

    def build_extension(self, ext: Extension) -> None:
        """Configure, build, and put the module where setuptools expects it."""
        options = [
            "-DPOMGEO_PYTHON=ON",
            "-DPOMGEO_PROGRAM=OFF",
            "-DCMAKE_UNITY_BUILD=ON",
            f"-DPython_EXECUTABLE={sys.executable}",
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        if (pybind11 := find_spec("pybind11")) and pybind11.origin:
            options.append(f"-Dpybind11_ROOT={Path(pybind11.origin).parent}")
        build = Path(self.build_temp).resolve()
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        subprocess.run(["cmake", "-S", ROOT, "-B", build, *options], check=True)
        subprocess.run(["cmake", "--build", build, "--parallel", jobs], check=True)
        module = "_core" + sysconfig.get_config_var("EXT_SUFFIX")
        target = Path(self.get_ext_fullpath(ext.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(build / "python" / "pomgeo" / module), str(target))


setup(
    version=re.findall(
        r"project\(pomgeo VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text()
    )[0],
    ext_modules=[Extension("pomgeo._core", sources=[])],
    cmdclass={"build_ext": CMakeBuild},
    # build/ belongs to CMake.
    options={"build": {"build_base": "build-python"}},
)
