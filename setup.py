"""The top-level folders have names too common to install, so they install as subpackages of tilebalance."""

from setuptools import find_packages, setup

FOLDERS = ("games", "kernels", "analysis", "reports", "scripts")

setup(
    packages=["tilebalance"]
    + [f"tilebalance.{name}" for name in find_packages(include=[f"{folder}*" for folder in FOLDERS])],
    package_dir={"tilebalance": "tilebalance"} | {f"tilebalance.{folder}": folder for folder in FOLDERS},
)
