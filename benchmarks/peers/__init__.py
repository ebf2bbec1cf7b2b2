"""The same fountain in what users would pick instead. `scripts/benchmark peers` installs and runs it."""
