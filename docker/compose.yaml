# Two servers and any number of workers. docs/deployment.md says how to make the .env file that this needs.
name: daywheel

x-environment: &environment
  DAYWHEEL_WORKER_TOKEN: ${DAYWHEEL_WORKER_TOKEN:?}
  TZ: ${TZ:-UTC}
  # A name with no value is passed on if .env or the shell sets it.
  DAYWHEEL_LOG_LEVEL:
  HTTP_PROXY:
  HTTPS_PROXY:
  NO_PROXY:

x-daywheel: &daywheel
  build: { context: .., dockerfile: docker/Dockerfile }
  restart: unless-stopped

x-server: &server
  <<: *daywheel
  networks: [default, stores]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  environment:
    <<: *environment
    DATABASE_URL: postgres://daywheel:${POSTGRES_PASSWORD:?}@postgres/daywheel
    REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis
    DAYWHEEL_SECRET_KEY: ${DAYWHEEL_SECRET_KEY:?}
    DAYWHEEL_ADMIN_PASSWORD: ${DAYWHEEL_ADMIN_PASSWORD:?}
    DAYWHEEL_PUBLIC_URL:
    DAYWHEEL_TRUST_PROXY:
    DAYWHEEL_OIDC_ISSUER:
    DAYWHEEL_OIDC_CLIENT_ID:
    DAYWHEEL_OIDC_CLIENT_SECRET:
    DAYWHEEL_OIDC_NAME:
    DAYWHEEL_OIDC_GROUPS_CLAIM:
    DAYWHEEL_OIDC_PARAMETERS:
    DAYWHEEL_OIDC_TRUST_FOR:
    DAYWHEEL_PASSWORDS:
    DAYWHEEL_KEEP_LOGS:
    DAYWHEEL_KEEP_INSTANCES:
    DAYWHEEL_KEEP_AUDIT:
    DAYWHEEL_PLAN_MEMORY:
    DAYWHEEL_WORKER_LEASE:
    DAYWHEEL_LOG_STORE:
    AWS_ACCESS_KEY_ID:
    AWS_SECRET_ACCESS_KEY:
    AWS_SESSION_TOKEN:
    AWS_REGION:
    AWS_DEFAULT_REGION:
    AWS_ENDPOINT_URL:
    AWS_ENDPOINT_URL_S3:
    AWS_S3_FORCE_PATH_STYLE:

services:
  server-1:
    <<: *server
    ports: ['127.0.0.1:7420:7420']

  server-2:
    <<: *server
    ports: ['127.0.0.1:7421:7420']

  worker:
    <<: *daywheel
    # The worker needs these rights to make a sandbox. Tasks run inside it as another user, with none of them.
    user: root
    command: [worker, --task-user, task]
    cap_add: [SYS_ADMIN]
    security_opt: ['no-new-privileges:true', seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    environment:
      <<: *environment
      DAYWHEEL_URL: http://server-1:7420,http://server-2:7420
      DAYWHEEL_POOL:
      DAYWHEEL_CONCURRENCY:
      DAYWHEEL_DRAIN_TIMEOUT:
      DAYWHEEL_CONTAINER_ENGINE:
      DAYWHEEL_ISOLATION:
      DAYWHEEL_TASK_MEMORY:
      DAYWHEEL_TASK_PROCESSES:
    # A worker opens no port. The console shows whether it holds its lease.
    healthcheck: { disable: true }
    # Workers stop before the servers, and get this long for their tasks to end.
    depends_on: [server-1, server-2]
    stop_grace_period: 24h
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    networks: [stores]
    command:
      [
        postgres,
        -c,
        jit=off,
        -c,
        shared_buffers=256MB,
        -c,
        max_wal_size=4GB,
        -c,
        random_page_cost=1.1,
        -c,
        max_connections=200,
      ]
    environment:
      POSTGRES_USER: daywheel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    shm_size: 256m
    volumes: ['database:/var/lib/postgresql/data']
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, daywheel]
      interval: 2s
      retries: 30

  redis:
    image: redis:7.2
    networks: [stores]
    # It holds nothing that cannot be rebuilt.
    command: [redis-server, --save, '', --requirepass, '${REDIS_PASSWORD:?}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 2s
      retries: 30

networks:
  stores: { internal: true }

volumes:
  database:
