# Untried: it has only passed `docker compose config`. One of everything on one machine; see docs/install.md.
name: hisaab

x-hisaab: &hisaab
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: hisaab.env
  environment:
    HISAAB_LISTEN: 0.0.0.0:8080
    HISAAB_DATABASE: postgresql://hisaab:${POSTGRES_PASSWORD:?}@postgres/hisaab
    HISAAB_NATS: nats://hisaab:${NATS_PASSWORD:?}@nats:4222
  volumes:
    - ./hisaab.toml:/etc/hisaab/hisaab.toml:ro

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hisaab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hisaab]
      interval: 2s
      retries: 30

  nats:
    image: nats:2.10-alpine
    restart: unless-stopped
    command: [--jetstream, --store_dir, /data, --http_port, "8222", --user, hisaab, --pass, "${NATS_PASSWORD:?}"]
    ports:
      - 127.0.0.1:4222:4222
    volumes:
      - nats:/data
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  migrate:
    <<: *hisaab
    command: [migrate]
    depends_on:
      postgres: {condition: service_healthy}
      nats: {condition: service_healthy}

  node:
    <<: *hisaab
    restart: unless-stopped
    stop_grace_period: 60s
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      migrate: {condition: service_completed_successfully}

volumes:
  postgres:
  nats:
