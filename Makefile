PYTHON ?= python3
BIN := .venv/bin
# Many tests wait on a server or a browser, so two share each core.
WORKERS := --dist worksteal -n $(shell $(PYTHON) -c 'import os; print(min(2 * os.cpu_count(), 12))')
NOW := $(shell date +%s)
SEEDED = SEED=$(SEED) PYTHONHASHSEED=$(SEED) $(BIN)/python -m
INSTALL := $(BIN)/pip install --quiet --upgrade --upgrade-strategy eager

# What play/ and table/ must not name. Python's own `match` statement is let through.
WAYS_TO_PLAY := (^|[^a-z])match|evening|circle|guest|daily|today|practice

.PHONY: run dev demo test test-all test-services faults lint translations bench screenshots

run: .venv/installed
	$(BIN)/zouave serve $(if $(filter-out 0,$(LAN)),--host 0.0.0.0) $(if $(PORT),--port $(PORT))

dev: .venv/installed-dev
	DJANGO_SETTINGS_MODULE=zouave_site.dev_settings ZOUAVE_URL=http://127.0.0.1:$(or $(PORT),8000) \
		$(BIN)/python manage.py runserver 127.0.0.1:$(or $(PORT),8000)

demo: .venv/installed
	$(BIN)/zouave demo $(if $(PORT),--port $(PORT))

test test-all test-services: SEED ?= 1860
faults: SEED ?= $(NOW)

test: .venv/installed-dev
	$(SEEDED) pytest $(WORKERS) -m "not thorough" $(ARGS)

test-all: .venv/installed-dev
	$(SEEDED) pytest $(WORKERS) $(ARGS)

# Every test on a PostgreSQL and a Redis of its own, less those that bring their own site.
test-services: .venv/installed-dev
	$(SEEDED) tests.support.on_services $(WORKERS) -m "not own_site" $(ARGS)

faults: .venv/installed-dev
	KILLS=50 RESTARTS=10 LIVES=300 STEPS=50 \
		$(SEEDED) pytest tests/site/server/test_faults.py tests/soak --capture=no $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates --check --lint --profile django --extension html
	$(BIN)/djlint templates --check --lint --profile jinja --extension jinja
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	! grep -rnIiE '$(WAYS_TO_PLAY)' games/play games/table templates/table | grep -vE ': +match .*:$$'
	$(BIN)/python -m zouave_site.translating --check
	npx --yes @biomejs/biome@2 lint --error-on-warnings
	$(BIN)/zouave makemigrations --check --dry-run --settings tests.settings --pythonpath .

translations: .venv/installed-dev
	$(BIN)/python -m zouave_site.translating

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Zouave needs Python 3.11 or later, and this is %s. Name another: make run PYTHON=python3.11" % sys.version.split()[0])'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[dev,postgres,redis]'
	touch $@ .venv/installed
