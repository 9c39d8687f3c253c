# A server with TLS in front. See docs/operating.md for the .env file and certificate it needs.
name: macguffin

x-macguffin: &macguffin
  build: ..
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    MACGUFFIN_URL: ${MACGUFFIN_URL:?the site's https address}
    DATABASE_URL: postgres://macguffin@postgres/macguffin
    # Apart from the URL, where its punctuation would have to be escaped.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://redis:6379/0
    # Only nginx can reach the web processes, and it sets the forwarding headers itself.
    FORWARDED_ALLOW_IPS: "*"
  depends_on:
    prepare: { condition: service_completed_successfully }

x-web: &web
  <<: *macguffin
  command: web --host 0.0.0.0
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s

services:
  prepare:
    <<: *macguffin
    command: prepare
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  web1: *web
  web2: *web

  worker:
    <<: *macguffin
    command: worker

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["443:443"]
    environment:
      HTTPS_PORT: "443"
      UPSTREAMS: "server web1:8000 max_fails=0; server web2:8000 max_fails=0;"
      TLS_FOLDER: /tls
    ulimits: { nofile: 65536 }
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
      - ./tls:/tls:ro
    depends_on:
      web1: { condition: service_healthy, restart: true }
      web2: { condition: service_healthy, restart: true }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: macguffin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, macguffin]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: [redis:/data]

volumes: { data: {}, postgres: {}, redis: {} }
