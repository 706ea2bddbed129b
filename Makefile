PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint bench screenshots

run: .venv/installed
	$(BIN)/zouave serve $(if $(filter-out 0,$(LAN)),--host 0.0.0.0) $(if $(PORT),--port $(PORT))

demo: .venv/installed
	$(BIN)/zouave demo $(if $(PORT),--port $(PORT))

test: .venv/installed-dev
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/zouave makemigrations --check --dry-run --settings tests.settings --pythonpath .

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,postgres,redis]'
	touch $@ .venv/installed
