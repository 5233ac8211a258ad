"""A program that writes to the memory of its working directory: writer_process.py WRITER_ID ITERATION_COUNT

Each iteration records a constraint, prints its id to acknowledge the write, and rejects Redux.
"""

import sys

from mindsave_git import Memory


def write_entries(writer_id, iteration_count):
    for iteration in range(iteration_count):
        memory = Memory()
        constraint = memory.remember(f"rule {writer_id} {iteration}")
        print(constraint["id"], flush=True)
        memory.reject("Redux", f"reason {writer_id} {iteration}")


def build_writer_command(writer_id, iteration_count):
    # With -P, the modules in this directory cannot shadow those of the standard library.
    return [sys.executable, "-P", __file__, writer_id, iteration_count]


if __name__ == "__main__":
    write_entries(sys.argv[1], int(sys.argv[2]))
