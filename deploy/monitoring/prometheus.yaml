# A Prometheus configuration for a server on the same machine. In a cluster, list every node, and not the load balancer.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: waypost
    # The file holds the server's --metrics-token.
    authorization: { credentials_file: waypost-metrics-token }
    static_configs:
      - targets: ["127.0.0.1:7450"]
