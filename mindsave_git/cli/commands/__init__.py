"""One module for each section of the help. Each defines `group`, whose commands `cli.main` lists by name.

A callback's docstring is the command's help text.
"""
