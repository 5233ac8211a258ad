"""Run a real agent client headless against a scripted model. It needs Linux, `unshare` and Node.js."""
