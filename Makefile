# `make demo` and `make test` need only Python 3.11+ and make: they set up .venv themselves.
PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data

.PHONY: demo test test-bounds lint lint-js messages docs bench pictures

demo: .venv/.plain
	$(BIN)/anahori generate --cells 10x19 --seed 1 | $(BIN)/anahori solve - --method bfs --visited
	$(BIN)/anahori generate cave --size 449 --seed 1 | $(BIN)/anahori farthest - -o cave.png
	@echo "Open cave.png, or watch the search with: $(BIN)/anahori studio"

test: .venv/.dev
	$(BIN)/python -m pytest

# Kernels check no bounds, so their tests run once more with the checks compiled in.
test-bounds: .venv/.dev
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$(CURDIR)/.venv/bounds-cache $(BIN)/python -m pytest -q \
		tests/search tests/generators tests/grids tests/game tests/formats tests/dataset/test_rows.py

lint: .venv/.dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# This needs Node.js. biome.json lists the files that are older than these checks.
lint-js: node_modules/.done
	npx biome ci --error-on-warnings --no-errors-on-unmatched
	$(PYTHON) tools/check_js_types.py

# Adds new messages to the Japanese catalogue, and drops those that are gone.
messages: .venv/.dev
	$(BIN)/python tools/catalogue.py

# Open build/site/index.html to read it.
docs: .venv/.dev
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build

# PARTS="route reading" runs those alone.
bench: .venv/.bench .venv-maze-dataset/.done
	$(BIN)/python benchmarks/run.py $(DATA) $(PARTS)

pictures: .venv/.dev
	for script in docs/scripts/*.py; do $(BIN)/python $$script || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.plain: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@ .venv/.plain

node_modules/.done: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	touch $@

# maze-dataset imports only with these older libraries, so it has an environment of its own.
.venv-maze-dataset/.done:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet maze-dataset==1.4.2 "muutils<0.9" "zanj<0.6"
	touch $@
