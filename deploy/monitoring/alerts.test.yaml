# Each case lists every alert that fires, at a time when none should and at a later one.
rule_files: [alerts.yaml]
tests:
  - name: a server that stops answering
    interval: 1m
    input_series:
      - { series: 'up{instance="ill", job="waypost"}', values: 1 0x40 }
      - { series: 'up{instance="well", job="waypost"}', values: 1x40 }
    promql_expr_test:
      - expr: &firing sum without (alertstate, severity) (ALERTS{alertstate="firing"})
        eval_time: 2m
      - expr: *firing
        eval_time: 4m
        exp_samples:
          - { labels: '{alertname="WaypostDown", instance="ill", job="waypost"}', value: 1 }

  - name: no target
    interval: 1m
    input_series: []
    promql_expr_test:
      - { expr: *firing, eval_time: 4m }
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="WaypostMissing", job="waypost"}', value: 1 }

  - name: failed calls, but not the probes of a draining node
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_http_requests_total{instance="ill", route="/v1/spaces", status="200"}', values: 0+90x40 }
      - { series: 'waypost_http_requests_total{instance="well", route="/v1/spaces", status="200"}', values: 0+90x40 }
      - { series: 'waypost_http_requests_total{instance="ill", route="/v1/spaces", status="503"}', values: 0+10x40 }
      - { series: 'waypost_http_requests_total{instance="well", route="/readyz", status="503"}', values: 0+30x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m }
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="WaypostErrors", instance="ill"}', value: 1 }

  - name: lasting overload, but not one burst
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_shed_commands_total{instance="ill"}', values: 0+5x40 }
      - { series: 'waypost_shed_commands_total{instance="well"}', values: 0 500x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 9m }
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="WaypostShedding", instance="ill"}', value: 1 }

  - name: slow answers and a slow disk
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_command_seconds_bucket{instance="ill", le="0.128"}', values: 0x40 }
      - { series: 'waypost_command_seconds_bucket{instance="ill", le="2.048"}', values: 0+60x40 }
      - { series: 'waypost_command_seconds_bucket{instance="ill", le="+Inf"}', values: 0+60x40 }
      - { series: 'waypost_command_seconds_bucket{instance="well", le="0.128"}', values: 0+60x40 }
      - { series: 'waypost_command_seconds_bucket{instance="well", le="2.048"}', values: 0+60x40 }
      - { series: 'waypost_command_seconds_bucket{instance="well", le="+Inf"}', values: 0+60x40 }
      - { series: 'waypost_commit_seconds_bucket{instance="ill", le="0.128"}', values: 0x40 }
      - { series: 'waypost_commit_seconds_bucket{instance="ill", le="0.512"}', values: 0+60x40 }
      - { series: 'waypost_commit_seconds_bucket{instance="ill", le="+Inf"}', values: 0+60x40 }
      - { series: 'waypost_commit_seconds_bucket{instance="well", le="0.128"}', values: 0+60x40 }
      - { series: 'waypost_commit_seconds_bucket{instance="well", le="0.512"}', values: 0+60x40 }
      - { series: 'waypost_commit_seconds_bucket{instance="well", le="+Inf"}', values: 0+60x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 9m }
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="WaypostSlowAnswers", instance="ill"}', value: 1 }
          - { labels: '{alertname="WaypostSlowDisk", instance="ill"}', value: 1 }

  - name: a panic
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_panics_total{instance="ill"}', values: 0 0 0 1x40 }
      - { series: 'waypost_panics_total{instance="well"}', values: 0x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 2m }
      - expr: *firing
        eval_time: 4m
        exp_samples:
          - { labels: '{alertname="WaypostPanicked", instance="ill"}', value: 1 }

  - name: a provider that is down, but not a few failures
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_sends_total{channel="sms", outcome="retried"}', values: 0+5x60 }
      - { series: 'waypost_sends_total{channel="sms", outcome="skipped"}', values: 0+50x60 }
      - { series: 'waypost_sends_total{channel="email", outcome="retried"}', values: 0+1x60 }
      - { series: 'waypost_sends_total{channel="email", outcome="sent"}', values: 0+9x60 }
    promql_expr_test:
      - { expr: *firing, eval_time: 29m }
      - expr: *firing
        eval_time: 35m
        exp_samples:
          - { labels: '{alertname="WaypostSendsFailing", channel="sms"}', value: 1 }

  - name: a cluster in trouble
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_cluster_in_touch{instance="ill"}', values: 1 0x40 }
      - { series: 'waypost_cluster_in_touch{instance="well"}', values: 1x40 }
      - { series: 'waypost_cluster_unowned_spaces{instance="ill"}', values: 0 1x40 }
      - { series: 'waypost_cluster_unowned_spaces{instance="well"}', values: 0x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 1m }
      - expr: *firing
        eval_time: 3m
        exp_samples:
          - { labels: '{alertname="WaypostOutOfTouch", instance="ill"}', value: 1 }
          - { labels: '{alertname="WaypostUnownedSpaces"}', value: 1 }

  - name: a node whose clock stays wrong
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_cluster_clock_wrong{instance="ill"}', values: 0x4 1x20 }
    promql_expr_test:
      - { expr: *firing, eval_time: 5m }
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - { labels: '{alertname="WaypostWrongNodeClock", instance="ill"}', value: 1 }

  - name: a copy that stays behind
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_cluster_lag_records{instance="ill"}', values: 5000x40 }
      - { series: 'waypost_cluster_lag_records{instance="well"}', values: 5000 3x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 4m }
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="WaypostLagging", instance="ill"}', value: 1 }

  - name: no node to spare
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_cluster_nodes', values: 3x60 }
      - { series: 'waypost_cluster_nodes_needed', values: 2x20 3x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 30m }
      - expr: *firing
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="WaypostNoSpareNode"}', value: 1 }

  - name: a lasting crowd of connections
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x60 }
      - { series: 'waypost_refused_connections_total{instance="ill"}', values: 0+5x40 }
    promql_expr_test:
      - { expr: *firing, eval_time: 9m }
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="WaypostRefusingConnections", instance="ill"}', value: 1 }

  - name: one backup after ten hours, and then a restart
    interval: 5m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x800 }
      - { series: 'waypost_last_backup_timestamp_seconds{instance="well"}', values: 0x120 36000x10 0x670 }
    promql_expr_test:
      - { expr: *firing, eval_time: 55h }
      - expr: *firing
        eval_time: 60h
        exp_samples:
          - { labels: '{alertname="WaypostNoBackup"}', value: 1 }

  - name: a clock that jumped, found while running or at a start
    interval: 1m
    input_series:
      - { series: 'up{instance="well", job="waypost"}', values: 1x90 }
      - { series: 'waypost_clock_jumps_total{instance="well"}', values: 0x90 }
      - { series: 'waypost_clock_jumps_total{instance="ill"}', values: 1x90 }
    promql_expr_test:
      - expr: *firing
        eval_time: 2m
        exp_samples:
          - { labels: '{alertname="WaypostClockJumped", instance="ill"}', value: 1 }
      - { expr: *firing, eval_time: 70m }
