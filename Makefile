# Each target installs what it needs into .venv, then runs one or two plain commands.
# docs/setup.md lists those commands for people without make.

PYTHON ?= python3
RUN := .venv/bin/python -m

.PHONY: help lab present book test test-browser notebooks lint bench
.PRECIOUS: .venv/installed-%

help:
	@echo "make lab                    open the course in JupyterLab"
	@echo "make present LESSON=03      show a lesson as slides, with live explorers"
	@echo "make book                   build the course as a static site (needs npm)"
	@echo "make test                   test the package, then re-run and compare every notebook"
	@echo "make test-browser           test JupyterLab, the slides and the book in Chromium"
	@echo "make notebooks [LESSON=03]  re-run notebooks and store their outputs"
	@echo "make lint                   check style, types and the scripts (needs npm)"
	@echo "make bench                  run the benchmarks"

lab: .venv/installed-lab
	$(RUN) tools.lab

present: .venv/installed-slides
	$(RUN) tools.present $(LESSON)

book: .venv/installed-book
	$(RUN) tools.book

test: .venv/installed-test
	$(RUN) pytest -n auto
	$(RUN) tools.verify

test-browser: .venv/installed-browser
	$(RUN) pytest -n 2 --dist loadfile tests/browser

notebooks: .venv/installed-test
	$(RUN) tools.notebooks $(LESSON)

lint: .venv/installed-lint
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	npx --yes oxlint@1 --deny-warnings lecture_utils tools

bench: .venv/installed-bench
	$(RUN) benchmarks

.venv/installed-%: pyproject.toml | .venv/created
	$(RUN) pip install --disable-pip-version-check --editable ".[$*]"
	@touch $@

.venv/created:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null || { \
	  echo "The course needs Python 3.11 or newer, but '$(PYTHON) --version' says:"; \
	  $(PYTHON) --version; \
	  echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; \
	  exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@
