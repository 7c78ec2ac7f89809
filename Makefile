PYTHON ?= python3
BIN := .venv/bin
LEAN := 4.33.0
STAMP := .venv/.installed

.PHONY: verify test lean lint bench soak install

verify: install
	$(BIN)/verify check --out reports

test: install
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal

# The `lean` on PATH, or else conda-forge's, which takes 4 GB under build/.
lean: export PATH := $(PATH):$(CURDIR)/build/lean/bin
lean: export VERIFY_LEAN_CACHE := $(CURDIR)/build/lean-cache
lean: install
	@command -v lean >/dev/null || ! command -v micromamba >/dev/null || \
		micromamba create --yes --quiet --prefix $(CURDIR)/build/lean -c conda-forge lean4=$(LEAN)
	$(BIN)/verify check --lean --cache $(VERIFY_LEAN_CACHE) claims/chomp/stealing.py::rectangles_are_won
	$(BIN)/pytest -n 2 --dist worksteal tests/engines/lean

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/editing.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/rewordings.py
	$(BIN)/python benchmarks/failing.py

soak: install
	$(BIN)/python soak/run.py
	EVERY_EDIT=1 $(BIN)/pytest tests/content/test_lesson_edits.py -k corrected

# Under PYTHONDONTWRITEBYTECODE, every start would otherwise compile the package afresh.
install: $(STAMP)
	@$(BIN)/python -m compileall -q verify

$(STAMP): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"Python 3.11 or later is needed; name one with: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
