"""The command line interface: parse the arguments, call `Memory`, and print the result."""
