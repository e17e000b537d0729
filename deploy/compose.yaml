# Three nodes and three NATS servers. On one machine they show how a cluster works, but fail together.
#
#   docker build -f deploy/Dockerfile -t waypost:0.1.0 .
#   deploy/make-secrets
#   docker compose -f deploy/compose.yaml up --wait

name: waypost

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-nats: &nats
  <<: *confined
  image: nats:2.10.27-alpine
  working_dir: /nats
  command: [nats-server, -c, nats.conf, -m, "8222"]
  configs: [{ source: nats, target: /nats/nats.conf }]
  secrets:
    - { source: ca, target: /nats/tls/ca.pem }
    - { source: cert, target: /nats/tls/cert.pem }
    - { source: key, target: /nats/tls/key.pem }
  healthcheck:
    test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz?js-server-only=true"]
    interval: 5s
    start_period: 60s

x-nats-environment: &nats-environment
  NATS_PASSWORD: ${NATS_PASSWORD:?run deploy/make-secrets}

x-node: &node
  <<: *confined
  image: waypost:0.1.0
  pull_policy: never
  depends_on:
    nats1: { condition: service_healthy }
    nats2: { condition: service_healthy }
    nats3: { condition: service_healthy }
  secrets: [ca]
  tmpfs: [/tmp]
  # It gives its spaces away for up to 20 s, and then waits 5 s for its clients.
  stop_grace_period: 40s
  healthcheck:
    test: [CMD, curl, -fsS, "http://127.0.0.1:7450/readyz"]
    interval: 5s
    start_period: 60s

x-node-environment: &node-environment
  WAYPOST_NATS: nats://waypost:${NATS_PASSWORD}@nats1:4222,nats://nats2:4222,nats://nats3:4222
  WAYPOST_NATS_CA: /run/secrets/ca
  WAYPOST_ADMIN_TOKEN: ${WAYPOST_ADMIN_TOKEN:?run deploy/make-secrets}
  WAYPOST_METRICS_TOKEN: ${WAYPOST_METRICS_TOKEN:?run deploy/make-secrets}

services:
  nats1:
    <<: *nats
    environment: { <<: *nats-environment, NATS_NAME: nats1 }
    volumes: ["nats1:/nats/data"]
  nats2:
    <<: *nats
    environment: { <<: *nats-environment, NATS_NAME: nats2 }
    volumes: ["nats2:/nats/data"]
  nats3:
    <<: *nats
    environment: { <<: *nats-environment, NATS_NAME: nats3 }
    volumes: ["nats3:/nats/data"]

  node1:
    <<: *node
    environment: { <<: *node-environment, WAYPOST_NODE_NAME: node1 }
    ports: ["127.0.0.1:7451:7450"]
  node2:
    <<: *node
    environment: { <<: *node-environment, WAYPOST_NODE_NAME: node2 }
    ports: ["127.0.0.1:7452:7450"]
  node3:
    <<: *node
    environment: { <<: *node-environment, WAYPOST_NODE_NAME: node3 }
    ports: ["127.0.0.1:7453:7450"]

# These hold the data, up to `max_file_store` in nats.conf each. A node's own folder is only a cache.
volumes:
  nats1:
  nats2:
  nats3:

configs:
  nats: { file: nats.conf }

secrets:
  ca: { file: secrets/ca.pem }
  cert: { file: secrets/cert.pem }
  key: { file: secrets/key.pem }
