# Two servers behind a TLS proxy. Only the proxy has a port, or a route to the outside.
# It needs a file .env beside it, with SITE and three passwords: see docs/hosting.md.
name: baccarat

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [house]
  logging:
    driver: local
  ulimits:
    nofile: 262144

x-server: &server
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    BACCARAT_CONFIG: /etc/baccarat/baccarat.toml
    BACCARAT_REDIS: redis://baccarat:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
    BACCARAT_MQTT: mqtt://baccarat:${MQTT_PASSWORD:?set it in deploy/.env}@mosquitto:1883
  volumes:
    - ./baccarat.toml:/etc/baccarat/baccarat.toml:ro
    - backups:/data
  tmpfs: [/tmp]
  stop_grace_period: 20s
  depends_on:
    redis:
      condition: service_healthy

services:
  proxy:
    <<: *confined
    image: caddy:2.11
    cap_add: [NET_BIND_SERVICE]
    networks: [outside, house]
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:?set it in deploy/.env}
      SERVERS: server1:8765 server2:8765
      BROKER: mosquitto:9001
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  server1: *server
  server2: *server

  redis:
    <<: *confined
    image: redis:8.8
    user: redis
    command:
      - redis-server
      - /etc/redis/redis.conf
      - --user
      - baccarat
      - "on"
      - ">${REDIS_PASSWORD:?set it in deploy/.env}"
      - allkeys
      - allchannels
      - allcommands
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
    volumes:
      - ./redis.conf:/etc/redis/redis.conf:ro
      - ledger:/data
    healthcheck:
      test: redis-cli --user baccarat ping | grep -q PONG
      interval: 2s
      start_period: 5m
    stop_grace_period: 30s

  mosquitto:
    <<: *confined
    image: eclipse-mosquitto:2.0
    user: mosquitto
    entrypoint: [sh, /etc/mosquitto/start.sh]
    environment:
      MQTT_PASSWORD: ${MQTT_PASSWORD:?set it in deploy/.env}
      SIGN_PASSWORD: ${SIGN_PASSWORD:?set it in deploy/.env}
    volumes:
      - ./mosquitto:/etc/mosquitto:ro
    tmpfs: [/tmp]

networks:
  outside:
  house:
    internal: true
    ipam:
      config:
        - subnet: 172.29.87.0/24 # trusted_proxies in baccarat.toml

volumes:
  ledger:
  backups:
  certificates:
