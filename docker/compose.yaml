# PostgreSQL, the API and any number of workers. See docs/deploying.md.
name: ontomics

x-ontomics: &ontomics
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    DATABASE_URL: postgresql://ontomics@postgres/ontomics
    # Apart from the address, where its characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in docker/.env}
    ONTOMICS_ALLOWED_ORIGINS:
    ONTOMICS_LOG_LEVEL:
    ONTOMICS_MAX_RUN_GB:
    ONTOMICS_MAX_RUN_HOURS:
    ONTOMICS_SLOTS:
    ONTOMICS_THREADS:
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 20s
  init: true
  read_only: true
  # On disk, since a large import is turned there. Each container gets a volume of its own.
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

services:
  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=200, -c, max_wal_size=2GB, -c, work_mem=32MB]
    environment:
      POSTGRES_USER: ontomics
      POSTGRES_PASSWORD: *password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes: [store:/var/lib/postgresql/data]
    shm_size: 512mb
    restart: unless-stopped
    healthcheck:
      # By TCP, since the server that sets up a new volume answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ontomics]
      interval: 5s
      start_period: 60s

  # Both have the image's health check.
  api:
    <<: *ontomics
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ['${PUBLISH_ON:-127.0.0.1:4000}:4000']

  worker:
    <<: *ontomics
    command: [worker, --health-port, '4000']

volumes:
  store:
