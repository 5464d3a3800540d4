VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test lint install-check

run: $(VENV)/installed
	$(BIN)/turntable demo --out demo

test: $(VENV)/installed
	$(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install-check: $(VENV)/installed
	PYTHON=$(BIN)/python .ci/install-check

$(VENV)/installed: pyproject.toml constraints.txt
	python3 -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
