# Each target first sets up .venv, if it has to.

PYTHON ?= python3
CORES ?= 2
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test test-quick lint install

demo: install
	$(BIN)/snakemake --executor wordaxes --cores $(CORES) --configfile presets/demo.yaml --quiet rules host
	@echo
	@cat demo/results/summary.txt

# One process more than the cores, since the test of SLURM spends its time waiting.
# Each has one thread, or they would spin while they wait for one another's cores.
test: .venv/installed-for-tests
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses $$(($(CORES) + 1)) --dist loadfile --no-loadscope-reorder -m "not slow"

# The tests that start no workflow, browser or parser. Questions are asked of a stored project.
test-quick: .venv/installed-for-tests
	$(BIN)/pytest --numprocesses $(CORES) -m "not slow and not lengthy"

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

# Apart from the rest, because Stanza brings PyTorch, which the demo doesn't need.
.venv/installed-for-tests: .venv/installed
	$(INSTALL) '.[dev,stanza]'
	touch $@
