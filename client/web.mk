# The build and the checks of the browser pages. Node comes from PATH, or else from conda-forge.
WEB := client/web
NODE_FOLDER = $(dir $(shell $(BIN)/python -c 'from tests.web.node import node; print(node())'))
IN_CLIENT = cd client && PATH="$$PWD/node_modules/.bin:$(NODE_FOLDER):$$PATH"
FONTTOOLS = $(UV) tool run --quiet --from 'fonttools[woff]==4.69.1' fonttools
SUBSET = $(FONTTOOLS) subset --flavor=woff2 --layout-features=kern,tnum
CINZEL := client/node_modules/@fontsource/cinzel/files/cinzel-latin-700-normal.woff2
OUTFIT := client/node_modules/@fontsource-variable/outfit/files/outfit-latin-wght-normal.woff2

.PHONY: pages lint-web browsers format-web vendor-web web-tools

# Builds what is served, which is committed, so that installing needs no Node.
pages: install
	$(BIN)/python -m tests.web.build

lint-web: web-tools
	$(IN_CLIENT) biome ci --error-on-warnings
	$(IN_CLIENT) tsc --singleThreaded --skipDefaultLibCheck
	$(BIN)/python -m tests.web.compatibility
	$(BIN)/python -m tests.web.build --check

# Plays a round in Debian's Firefox and WebKit, which `make test` does not install.
browsers: install
	@command -v firefox-esr >/dev/null && command -v WebKitWebDriver >/dev/null && \
		command -v xvfb-run >/dev/null || \
		{ $(AS_ROOT) apt-get update -qq && \
		$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
		--no-install-recommends firefox-esr webkit2gtk-driver xvfb xauth; }
	$(BIN)/pytest tests/web/smoke_engines.py $(ARGS)

format-web: web-tools
	$(IN_CLIENT) biome check --write

# Rebuilds web/vendor from the versions in package.json. The fonts are cut down to what the pages
# use, less Cinzel's digits, as its 1 reads as an I.
vendor-web: web-tools
	$(IN_CLIENT) esbuild preact=vendored/preact.js hashes=vendored/hashes.js \
		--bundle --minify --format=esm --outdir=../$(WEB)/vendor
	cd client/node_modules && vendor=../../$(WEB)/vendor && \
		cp preact/LICENSE $$vendor/preact.LICENSE && \
		cp htm/LICENSE $$vendor/htm.LICENSE && \
		cp @noble/hashes/LICENSE $$vendor/hashes.LICENSE && \
		cp @fontsource/cinzel/LICENSE $$vendor/cinzel.LICENSE && \
		cp @fontsource-variable/outfit/LICENSE $$vendor/outfit.LICENSE
	$(SUBSET) $(CINZEL) --unicodes=20-2F,3A-7E,B7 --output-file=$(WEB)/vendor/cinzel.woff2
	$(FONTTOOLS) varLib.instancer -q $(OUTFIT) wght=400:600 -o $(WEB)/vendor/outfit.woff2
	$(SUBSET) $(WEB)/vendor/outfit.woff2 --unicodes=C0-17F --output-file=$(WEB)/vendor/outfit-accents.woff2
	$(SUBSET) $(WEB)/vendor/outfit.woff2 --unicodes=20-7E,A0,A2,B7,2013-201D,2026,2039,203A,2212 \
		--output-file=$(WEB)/vendor/outfit.woff2

web-tools: install
	$(BIN)/python -c 'from tests.web.node import node_modules; node_modules()'
