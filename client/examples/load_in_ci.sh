#!/bin/sh
# Load-tests a server of its own, and exits as `baccarat load` does. Arguments go to that command.
# The reports are load.json, load.html and load.xml. A baseline.json, if there is one, is compared.
set -eu

port=${PORT:-8765}
url=http://127.0.0.1:$port
if curl --silent --output /dev/null --noproxy '*' "$url/healthz"; then
    echo "Something already listens on port $port: set PORT." >&2
    exit 2
fi

folder=$(mktemp -d)
cat > "$folder/baccarat.toml" <<TOML
[limits]
messages_per_second = 0
new_players_per_minute = 0
connections_per_address = 0

[tables.main]
betting_seconds = 2
card_seconds = 0
result_seconds = 0.5
TOML

baccarat serve --config "$folder/baccarat.toml" --data "$folder/data" --port "$port" &
server=$!
trap 'kill $server 2>/dev/null && wait $server; rm -rf "$folder"' EXIT
trap 'exit 130' INT TERM
curl --silent --fail --output /dev/null --noproxy '*' --retry 120 --retry-delay 1 \
    --retry-connrefused "$url/readyz"

if [ -f baseline.json ]; then
    set -- --baseline baseline.json --fail-if 'bets_per_second<-20%' "$@"
fi
baccarat load "$url" --players 200 --duration 30 \
    --json load.json --html load.html --junit load.xml "$@"
