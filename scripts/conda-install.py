"""Installs packages from conda-forge into a folder, for scripts/test on a machine with no micromamba."""

import asyncio
import sys

import rattler


async def main(folder: str, *packages: str) -> None:
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, target_prefix=folder, show_progress=False)


asyncio.run(main(*sys.argv[1:]))
