FROM python:3.11-slim

COPY . /src
WORKDIR /src
RUN pip install --no-cache-dir --requirement requirements.txt
RUN useradd --system --uid 1001 --home-dir /data turntable && install -d -o turntable -m 700 /data

USER turntable
WORKDIR /data
ENV TURNTABLE_DB=/data/turntable.db XDG_CONFIG_HOME=/data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=30s --start-period=60s CMD ["turntable", "status"]
CMD ["turntable", "serve", "--wait", "120"]
