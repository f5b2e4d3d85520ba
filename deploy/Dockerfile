# From the repository's root: docker build -f deploy/Dockerfile -t baccarat .
# The full image has a compiler, for a dependency that has no Arm wheel.
FROM python:3.11-bookworm AS build
RUN pip install --no-cache-dir 'uv>=0.14,<0.15'
WORKDIR /src
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY protocol/baccarat_protocol protocol/baccarat_protocol
COPY server/baccarat_server server/baccarat_server
COPY client/baccarat_client client/baccarat_client
RUN UV_PROJECT_ENVIRONMENT=/opt/baccarat uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim-bookworm
# Without BACCARAT_REDIS, the server runs this Redis on /data.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home baccarat \
    && install -d -o 10001 -m 700 /data
COPY --from=build /opt/baccarat /opt/baccarat
ENV PATH=/opt/baccarat/bin:$PATH XDG_DATA_HOME=/data BACCARAT_HOST=0.0.0.0 BACCARAT_LOG_FORMAT=json
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/readyz' % os.environ.get('BACCARAT_PORT', 8765))"]
ENTRYPOINT ["baccarat"]
CMD ["serve"]
