"""Concurrent execution of test steps."""

from concurrent.futures import ThreadPoolExecutor


def run_concurrently(jobs):
    """Call each function in `jobs` in its own thread, wait for all of them, and propagate any exception."""
    with ThreadPoolExecutor(len(jobs)) as executor:
        futures = [executor.submit(job) for job in jobs]
    for future in futures:
        future.result()
