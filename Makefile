PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# More workers than a small machine has cores, since the tests of real daemons and browsers mostly wait.
PYTEST := $(BIN)/pytest -n 4 --dist worksteal
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
GAME ?= liars-deck

.DEFAULT_GOAL := demo
.PHONY: play host demo lint test quick campaigns rig kit image screens photos page-types languages awake-video wiring bench ear evenings mutants wheel-check

play: .venv/installed
	$(BIN)/liars-table play

host: .venv/installed
	$(BIN)/liars-table host

demo: .venv/installed
	$(BIN)/liars-table simulate $(GAME)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 firmware_host/platforms/windows.py
	$(BIN)/lint-imports
	$(DENO) fmt --check --quiet
	$(DENO) lint --quiet
	$(DENO) check --quiet --no-remote --no-npm firmware_host/web/static

test: lint
	$(PYTEST) $(PYTEST_OPTIONS)

quick: lint
	$(BIN)/pytest -n auto --maxprocesses 4 --quick -q -rfE

# Every test, with every case of each campaign. `make test` runs a sample of those.
campaigns: .venv/dev
	$(PYTEST) --campaigns $(PYTEST_OPTIONS)

# Needs Debian, and root or sudo. `make rig RIG=smoke` is the short run.
rig:
	.ci/rig $(RIG)

# Needs Debian, and root or sudo. Makes the kit's files again. `KIT=boards` or `KIT=printed` makes one half.
kit:
	.ci/kit make $(KIT)

# Needs Linux, and root or sudo. `make image BASE=raspios-lite.img.xz` leaves the SD card's image in dist/.
image:
	$(if $(filter 0,$(shell id -u)),,sudo )$(PYTHON) -B -m kit.image "$(or $(BASE),$(error Name the base: make image BASE=FILE.img.xz))"

screens: .venv/dev
	$(BIN)/python -m tests.gallery

# Needs Chromium.
photos: .venv/dev
	$(BIN)/python -m tests.photos

page-types: .venv/dev
	$(BIN)/python -m tools.page_types

languages: .venv/dev
	$(BIN)/python -m tools.languages

# Needs ffmpeg. Four seconds of black and of silence, with which awake.js keeps a phone's screen on.
awake-video:
	ffmpeg -y -v error -f lavfi -i color=black:size=32x32:rate=1 -f lavfi -i anullsrc=cl=mono:r=8000 -t 4 \
	    -c:v libx264 -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6 -c:a aac \
	    -bitexact -movflags +faststart firmware_host/web/static/awake.mp4

# Needs Graphviz.
wiring: .venv/wiring
	$(BIN)/python -m tools.wiring

# Needs libnfc's nfc-list, Chromium and valgrind.
bench: .venv/dev .venv/mpf
	$(BIN)/python -m benchmarks.peers .venv/mpf/bin/mpf
	$(BIN)/python -m benchmarks.kit
	$(BIN)/python -m benchmarks.replay
	$(BIN)/python -m benchmarks.presses
	$(BIN)/python -m benchmarks.actions
	$(BIN)/python -m benchmarks.touches
	$(BIN)/python -m benchmarks.first_load
	$(BIN)/python -m benchmarks.plain_install
	$(BIN)/python -m benchmarks.untagged_cards
	$(BIN)/python -m benchmarks.house_players
	$(BIN)/python -m benchmarks.best_response
	$(BIN)/python -m benchmarks.house_moves
	$(BIN)/python -m benchmarks.waits
	$(BIN)/python -m benchmarks.endurance

# Needs espeak-ng, and fetches torch, Whisper and a Piper voice.
ear: .venv/dev .venv/whisper
	$(BIN)/python -m benchmarks.voice .venv/whisper/bin/python

evenings: .venv/installed
	$(BIN)/python -m evenings --games 20000
	$(BIN)/python -m evenings.bugs

mutants: .venv/mutmut
	nice .venv/mutmut/bin/python -m tools.mutants

# Builds the wheel, installs it far from the checkout, plays every game there, prints, and installs its service.
wheel-check: .venv/dev
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/python -m build --outdir "$$away" . > "$$away/log" 2>&1 || { cat "$$away/log"; exit 1; }; \
	$(BIN)/python -m venv "$$away/venv"; \
	"$$away/venv/bin/pip" install --quiet --constraint constraints.txt "$$away"/*.whl; \
	cd "$$away"; \
	for game in liars-deck why-you-lying liars-dice; do \
	    venv/bin/liars-table simulate $$game --seed 1 > story; grep 'wins the game' story; \
	done; \
	venv/bin/liars-table print liars-deck mats labels players players-phones revolver; \
	mkdir -p pi/boot/firmware; touch pi/boot/firmware/config.txt; venv/bin/liars-table install --root pi > plan; \
	cmp pi/etc/systemd/system/liars-table.service "$(CURDIR)/systemd/liars-table.service"; \
	diff -r venv/lib/*/site-packages/firmware_host/web/static "$(CURDIR)/firmware_host/web/static"; \
	test ! -e venv/lib/*/site-packages/kit; \
	diff -r venv/lib/*/site-packages/firmware_host/wiring "$(CURDIR)/wiring"

.venv/made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	    { echo "$(PYTHON) is not Python 3.11 or later. Name one that is: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2> /dev/null || \
	    { echo "Python's venv module is missing. Install it with: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

# A peer, for the benchmark alone.
.venv/mpf: | .venv/made
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0 || { rm -rf $@; exit 1; }

.venv/whisper: | .venv/made
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check torch==2.13.0 transformers || { rm -rf $@; exit 1; }

.venv/mutmut: | .venv/made
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
	    --editable . hypothesis mutmut==3.10.0 || { rm -rf $@; exit 1; }

# For kit/printed alone, since it takes 1.6 GB.
.venv/printed/installed: kit/printed/requirements.txt pyproject.toml constraints.txt | .venv/made
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
	    --requirement $< --editable .
	@touch $@

.venv/installed: .venv/made pyproject.toml constraints.txt
	$(INSTALL) --editable .
	@touch $@

# pi-rc522 is a client too. It comes without its dependencies, whose RPi.GPIO would replace the tests' own.
.venv/dev .venv/clients .venv/wiring: .venv/made pyproject.toml constraints.txt
	$(INSTALL) --editable '.[$(@F)]'
	$(if $(filter clients,$(@F)),$(INSTALL) --no-deps pi-rc522)
	@touch $@ .venv/installed
