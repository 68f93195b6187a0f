PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
INSTALLED := .venv/installed
DATA ?= data

.PHONY: install demo test lint benchmarks gpu-check generated

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev,topics]'
	touch $@

demo: $(INSTALLED)
	$(BIN)/mindsift demo

test: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports --no-cache

benchmarks: $(INSTALLED)
	$(BIN)/python -m benchmarks --data $(DATA)

# On a machine with a GPU. It needs no install, and none of Prefect, Dask and DuckDB.
gpu-check:
	PYTHONPATH=.typing $(firstword $(wildcard $(BIN)/python) python3) -m benchmarks.gpu_check $(ARGS)

generated: $(INSTALLED)
	$(BIN)/python -m mindsift.data_contracts.dictionary > docs/tables.md
	$(BIN)/python -m mindsift.flows.api.stub > flows/api/methods.pyi
	$(BIN)/ruff format --quiet flows/api/methods.pyi
