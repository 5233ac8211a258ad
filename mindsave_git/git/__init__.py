"""All access to git: repositories, refs, objects, remotes and the working tree."""
