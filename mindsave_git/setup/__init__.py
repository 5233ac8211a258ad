"""Install the integration with git and the agent clients, diagnose it, and remove it."""
