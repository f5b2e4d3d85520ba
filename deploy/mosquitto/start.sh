#!/bin/sh
# Runs mosquitto with two users, whose passwords come from the environment.
set -eu
: "${MQTT_PASSWORD:?}" "${SIGN_PASSWORD:?}"
umask 077
folder=$(mktemp -d)
cp -R "$(dirname "$0")/." "$folder"
cd "$folder"
printf 'baccarat:%s\nsign:%s\n' "$MQTT_PASSWORD" "$SIGN_PASSWORD" >passwords
mosquitto_passwd -U passwords
exec mosquitto -c mosquitto.conf
