PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint docs bench

play: .venv/installed
	@$(BIN)/manyfolk

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	-$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python benchmarks/duels.py
	$(BIN)/python benchmarks/steps.py
	$(BIN)/python benchmarks/startup.py
	$(BIN)/python benchmarks/large.py
	$(BIN)/python benchmarks/keys.py
	$(BIN)/python benchmarks/growth.py

docs: .venv/installed
	$(BIN)/manyfolk pack reference > docs/modding-reference.md

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
