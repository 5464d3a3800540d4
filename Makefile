VENV ?= .venv
BIN = $(VENV)/bin
PYTEST = $(BIN)/pytest -n auto --dist worksteal

.PHONY: run rehearsal quick test records lint install-check

run: $(VENV)/installed
	$(BIN)/turntable demo --out demo

rehearsal: $(VENV)/installed
	$(BIN)/python -m tests.servers.rehearsal

quick: $(VENV)/installed
	$(PYTEST) -m "not slow and not records" --ignore tests/end_to_end

test: $(VENV)/installed
	$(PYTEST) -m "not records"

records: $(VENV)/installed
	$(PYTEST) -m records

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
