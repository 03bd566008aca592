FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml hatch_build.py constraints.txt README.md ./
COPY rules rules
COPY bridge bridge
COPY foundry-module foundry-module
RUN python -m venv /opt/sidearm
RUN /opt/sidearm/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --system --uid 10001 --no-create-home sidearm && install -d -o sidearm -m 700 /data
COPY --from=build /opt/sidearm /opt/sidearm
ENV PATH=/opt/sidearm/bin:$PATH PYTHONUNBUFFERED=1 SIDEARM_HOST=0.0.0.0 SIDEARM_PORT=8765 SIDEARM_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8765
# With TLS, the certificate is for the public name, so it cannot be checked from inside.
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
  CMD ["python", "-c", "import http.client as h, os, ssl; at = '127.0.0.1', int(os.environ['SIDEARM_PORT']); c = h.HTTPSConnection(*at, context=ssl._create_unverified_context()) if os.environ.get('SIDEARM_TLS_CERT') else h.HTTPConnection(*at); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["sidearm", "serve"]
