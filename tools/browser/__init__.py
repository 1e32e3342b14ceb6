"""Drive JupyterLab, the slides and the book in headless Chromium, for tests and benchmarks."""
