# An image that holds only the binary. From the repository's root: docker build -f docs/Dockerfile -t val .
FROM rust:1.95 AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked && cp target/*/release/val /val && mkdir /data

FROM scratch
COPY --from=build /val /val
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# The two ports are used only with VAL_DOMAIN. They are high, so that val needs no privilege.
ENV FORGE_APP_DATA=/data VAL_HTTPS_PORT=8443 VAL_HTTP_PORT=8000
VOLUME /data
EXPOSE 8080 8443 8000
ENTRYPOINT ["/val"]
