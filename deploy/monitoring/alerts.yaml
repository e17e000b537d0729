# For one server or cluster, scraped as the job `waypost`. `promtool test rules alerts.test.yaml` tests them.
groups:
  - name: waypost
    rules:
      - alert: WaypostDown
        expr: up{job="waypost"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the metrics token."
      - alert: WaypostMissing
        expr: absent(up{job="waypost"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Prometheus has no target in the job waypost."
      - alert: WaypostErrors
        expr: |
          sum by (instance) (rate(waypost_http_requests_total{status=~"5..", route!="/readyz"}[5m]))
            / sum by (instance) (rate(waypost_http_requests_total{route!~"/readyz|/healthz|/metrics"}[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} fails over 5% of its calls. Its log says why."
      - alert: WaypostShedding
        expr: rate(waypost_shed_commands_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refuses commands, since a space gets more than it can match."
      - alert: WaypostRefusingConnections
        expr: rate(waypost_refused_connections_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refuses connections, since it or an address is at its cap."
      - alert: WaypostSlowAnswers
        expr: histogram_quantile(0.99, rate(waypost_command_seconds_bucket[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} takes over a second for 1% of its commands."
      - alert: WaypostSlowDisk
        expr: histogram_quantile(0.9, rate(waypost_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} takes over 250 ms for a tenth of its writes to disk."
      - alert: WaypostPanicked
        expr: increase(waypost_panics_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} recovered from a fault of its own. Please report it, with the log."
      - alert: WaypostClockJumped
        # A jump that is found at a start is in the first sample, which `increase` would miss.
        expr: waypost_clock_jumps_total > 0 unless waypost_clock_jumps_total == waypost_clock_jumps_total offset 1h
        labels: { severity: warning }
        annotations:
          summary: "The clock of {{ $labels.instance }} jumped, or the server was down for over an hour. Check its time."
      - alert: WaypostSendsFailing
        expr: |
          sum by (channel) (rate(waypost_sends_total{outcome=~"retried|failed"}[15m]))
            / sum by (channel) (rate(waypost_sends_total{outcome!="skipped"}[15m])) > 0.5
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "Most tries to send by {{ $labels.channel }} fail."
      # The metric is 0 again after a restart, so this looks back.
      - alert: WaypostNoBackup
        expr: time() - max(max_over_time(waypost_last_backup_timestamp_seconds[2d])) > 2 * 86400
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "No backup has been taken for two days."

  # A single server has none of these metrics.
  - name: waypost-cluster
    rules:
      - alert: WaypostOutOfTouch
        expr: waypost_cluster_in_touch == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach NATS, or NATS is full or has no quorum."
      - alert: WaypostUnownedSpaces
        expr: max(waypost_cluster_unowned_spaces) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "A space has no owner, and takes no writes. See `waypost cluster status`."
      - alert: WaypostWrongNodeClock
        expr: waypost_cluster_clock_wrong == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The clock of {{ $labels.instance }} is far from the cluster's, so it owns no space."
      - alert: WaypostStaleSource
        expr: waypost_stale_sources > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} can't read a feed of alerts. `waypost source list` says why."
      - alert: WaypostLagging
        expr: waypost_cluster_lag_records > 1000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is far behind a space, so its reads wait."
      - alert: WaypostNoSpareNode
        expr: max(waypost_cluster_nodes_needed) >= max(waypost_cluster_nodes)
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The load needs every node, so the loss of one would overload the rest."
