# docs/monitoring.md says what to do about each.
groups:
  - name: baccarat
    rules:
      - alert: BaccaratServerDown
        expr: up{job="baccarat"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: BaccaratStoreDown
        expr: baccarat_store_up == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis, and takes no bets."

      - alert: BaccaratBetsUnavailable
        expr: rate(baccarat_bets_total{outcome="unavailable"}[1m]) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps turning bets away."

      - alert: BaccaratTableStalled
        # Without Redis every table stalls, and that has its own alert.
        expr: baccarat_tables_stalled * baccarat_store_up > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Tables on {{ $labels.instance }} have stopped dealing: {{ $value }}."

      - alert: BaccaratStoreNearlyFull
        expr: baccarat_store_memory_bytes / (baccarat_store_limit_bytes > 0) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Redis is at {{ $value | humanizePercentage }} of maxmemory, where bets are refused."

      - alert: BaccaratSlowAcks
        expr: histogram_quantile(0.99, rate(baccarat_ack_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Bets on {{ $labels.instance }} take over 250 ms."

      - alert: BaccaratOverloaded
        expr: histogram_quantile(0.99, rate(baccarat_loop_lag_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Timers on {{ $labels.instance }} fire over 250 ms late."

      - alert: BaccaratTablesChangingHands
        expr: changes(baccarat_takeovers_total[15m]) > 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps taking over tables."

      - alert: BaccaratMqttDown
        expr: baccarat_mqtt_down == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot publish, so signs are stale."
