# Scrape each server itself: the proxy does not pass /metrics on. These names are those of
# compose.yaml, and resolve on its network baccarat_house.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: baccarat
    static_configs:
      - targets: ["server1:8765", "server2:8765"]
