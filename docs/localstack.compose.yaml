# LocalStack for botsight. The recipe is in localstack.md.
services:
  localstack:
    # The last release that needs no auth token. A later one: LOCALSTACK_VERSION and LOCALSTACK_AUTH_TOKEN.
    image: localstack/localstack:${LOCALSTACK_VERSION:-4.14.0}
    ports:
      - 127.0.0.1:4566:4566
    environment:
      LOCALSTACK_AUTH_TOKEN: ${LOCALSTACK_AUTH_TOKEN:-}
      # It has no CloudWatch dashboards.
      CFN_IGNORE_UNSUPPORTED_RESOURCE_TYPES: 1
      # Each hand-over between stages would otherwise wait for up to ten seconds.
      LAMBDA_EVENT_SOURCE_MAPPING_MAX_BACKOFF_ON_EMPTY_POLL_SEC: 0.5
      # The paid editions would otherwise answer in place of a site's files on amazonaws.com.
      DISABLE_TRANSPARENT_ENDPOINT_INJECTION: 1
      # Render is large, and on an Arm machine it is emulated.
      LAMBDA_RUNTIME_ENVIRONMENT_TIMEOUT: 120
      # Lets the functions reach a site on this machine.
      LAMBDA_DOCKER_FLAGS: --add-host host.docker.internal:host-gateway
    volumes:
      # LocalStack starts a container for each function.
      - /var/run/docker.sock:/var/run/docker.sock
