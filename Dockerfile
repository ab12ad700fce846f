# Any base with Python 3.11 to 3.14 will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/dragons \
    && /opt/dragons/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
COPY --from=build /opt/dragons /opt/dragons
RUN useradd --uid 10001 --no-create-home --home-dir /data dragons \
    && install --directory --owner dragons --group dragons --mode 700 /data
ENV PATH=/opt/dragons/bin:$PATH DRAGONS_DATA_DIR=/data
USER dragons
WORKDIR /data
VOLUME /data
EXPOSE 8000
# An upgrade may take a while, and the server listens only after it.
HEALTHCHECK --start-period=5m --interval=15s --timeout=5s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["dragons", "serve", "--host", "0.0.0.0"]
