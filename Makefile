PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
DATA ?= data

.PHONY: install demo test lint benchmarks dictionary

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

benchmarks: $(INSTALLED)
	$(BIN)/python -m benchmarks --data $(DATA)

dictionary: $(INSTALLED)
	$(BIN)/python -m mindsift.data_contracts.dictionary > docs/tables.md
