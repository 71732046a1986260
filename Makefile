# `make run ARGS="--host 0.0.0.0"` and `make test ARGS="-k dice"` pass their arguments on.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile pyproject.toml --quiet --universal --generate-hashes --python-version 3.11 \
	--no-header --no-annotate --group build

.PHONY: run test test-cluster lint wheel lock

run: .venv/run.installed
	$(BIN)/traveller serve $(ARGS)

test: .venv/dev.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder -m 'not cluster' $(ARGS)

# The same tests on PostgreSQL, Redis and nginx, less those that no set-up can affect, and with those that need this one.
test-cluster:
	TEST_CLUSTER=1 $(MAKE) test ARGS="-m 'not pure and not once' $(ARGS)"

lint: .venv/dev.installed
	$(BIN)/pip check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/run.installed
	$(BIN)/hatchling build -t wheel

lock: .venv/dev.installed
	$(LOCK) --extra dev -o requirements/dev.txt
	$(LOCK) --constraints requirements/dev.txt -o requirements/run.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name it with PYTHON=.")'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing the libraries into .venv; this takes a minute the first time."
	@$(PIP) install --require-hashes --no-deps -r $<
	@$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@
