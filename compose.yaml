# docker compose run --rm turntable turntable init
# docker compose up --detach
services:
  turntable:
    build: .
    init: true
    restart: unless-stopped
    volumes:
      - data:/data
    # For live pages, behind a proxy on this machine:
    # ports: ["127.0.0.1:8018:8018"]
    # environment:
    #   TURNTABLE_WEB__LISTEN: 0.0.0.0:8018
    #   TURNTABLE_WEB__URL: https://games.example.org
    healthcheck:
      test: ["CMD", "turntable", "status"]
      interval: 60s
      timeout: 30s
      start_period: 60s

volumes:
  data:
