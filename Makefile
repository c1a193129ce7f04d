# Tools that setup installs stay in one cache folder, outside the checkout.
TOOLS := $(HOME)/.cache/healfix-dev/bin

.PHONY: test demo lint bench setup

# Packages take turns, as most of them drive a browser.
test: setup
	go test -p 1 -timeout 45m ./...
	TEST_BROWSER=firefox go test -count=1 -run '^TestCore' ./runtime/heal

demo:
	scripts/setup.sh demo
	scripts/demo.sh

lint:
	scripts/setup.sh lint
	PATH="$(TOOLS):$$PATH" scripts/lint.sh

# BENCH passes flags, as in: make bench BENCH="-only calls,heal"
bench: setup
	go run ./bench/speed $(BENCH)

setup:
	scripts/setup.sh test
