PYTHON ?= python3
BIN := .venv/bin
STAMP := .venv/.installed

.PHONY: verify test lint bench soak install

verify: install
	$(BIN)/verify check --out reports

test: install
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/failing.py

soak: install
	$(BIN)/python soak/run.py

# Under PYTHONDONTWRITEBYTECODE, every start would otherwise compile the package afresh.
install: $(STAMP)
	@$(BIN)/python -m compileall -q verify

$(STAMP): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"Python 3.11 or later is needed; name one with: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
