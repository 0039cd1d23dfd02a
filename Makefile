# Each target first sets up .venv, if it has to.

PYTHON ?= python3
CORES ?= 2
BIN = .venv/bin

.PHONY: demo test lint install

demo: install
	$(BIN)/snakemake --cores $(CORES) --configfile presets/demo.yaml --quiet rules host
	@echo
	@cat demo/results/summary.txt

test: install
	$(BIN)/pytest --numprocesses $(CORES) --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
