"""A Dask scheduler, or with its address a worker, that uses nothing but 127.0.0.1. It prints its address."""

import asyncio
import sys

import distributed

LOCAL = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}


def loopback(*_, **__):
    """In place of Dask's way to find this machine's address, which probes a public one."""
    return "127.0.0.1"


async def serve(scheduler=None, version=None):
    if version:
        import tilebalance

        tilebalance.__version__ = version
    node = distributed.Worker(scheduler, nthreads=1, **LOCAL) if scheduler else distributed.Scheduler(**LOCAL)
    async with node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    distributed.utils._get_ip = loopback
    asyncio.run(serve(*sys.argv[1:]))
