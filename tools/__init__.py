"""Commands that run, present, test and publish the course; see docs/setup.md."""
