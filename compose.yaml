# docker compose run --rm turntable turntable init
# docker compose up --detach
services:
  turntable:
    build: .
    init: true
    restart: unless-stopped
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "turntable", "status"]
      interval: 60s
      timeout: 30s
      start_period: 60s

volumes:
  data:
