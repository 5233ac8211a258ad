"""Install, diagnose and repair the git hooks. `setup` uses this package, and so do the hooks that repair them."""
