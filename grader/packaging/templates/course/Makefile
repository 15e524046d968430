PYTHON ?= python3
GRADER := .venv/bin/grader
WHEEL := $(lastword $(sort $(wildcard .grader/*.whl)))

.DEFAULT_GOAL := help
.PHONY: help grade check generate verify

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-9s %s\n", $$1, $$2}' Makefile

grade: $(GRADER) ## Grade submissions/ (optional: ASSIGNMENT=name ARGS=--dry-run)
	@$(GRADER) grade $(ASSIGNMENT) $(ARGS)

check: $(GRADER) ## Check one hand-in: ASSIGNMENT=name SUBMISSION=path
	@$(GRADER) check $(ASSIGNMENT) $(call quoted,$(value SUBMISSION)) $(ARGS)

generate: $(GRADER) ## Make inputs and expected outputs, and write the lock files
	@$(GRADER) generate $(ASSIGNMENT) $(ARGS)

verify: $(GRADER) ## Prove the cases, the references and the known mistakes
	@$(GRADER) verify $(ASSIGNMENT) $(ARGS)

# A file's name is the student's text: neither make nor the shell may act on it. Only ~/ expands.
unexport SUBMISSION
quoted = $(patsubst '~/%,~/'%,'$(subst ','\'',$(1))')

# The course carries the grader that it was made with. To upgrade, replace the wheel.
$(GRADER): $(WHEEL)
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check $(WHEEL)
	@touch $@
