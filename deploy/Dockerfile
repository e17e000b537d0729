# From the repository's root: docker build -f deploy/Dockerfile -t waypost:0.1.0 .

FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
# Cargo runs npm, which builds the pages from web/ and sdk/typescript/.
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/source/target \
    cargo build --release --locked --package waypost \
    && strip -o /waypost target/release/waypost \
    && deploy/notices >/notices

FROM debian:bookworm-slim
# curl is for health checks. Debian keeps only the latest version of a package, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/waypost --shell /usr/sbin/nologin waypost \
    && install -d -o waypost -g waypost -m 0700 /var/lib/waypost
COPY --from=build /waypost /usr/local/bin/waypost
COPY --from=build /notices /source/LICENSE /usr/share/doc/waypost/
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV WAYPOST_DATA=/var/lib/waypost WAYPOST_LISTEN=0.0.0.0:7450
VOLUME /var/lib/waypost
EXPOSE 7450
ENTRYPOINT ["waypost"]
CMD ["serve"]
