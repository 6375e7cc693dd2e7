# Add to .gitlab-ci.yml, and set the variable REPOMEM_URL to where you keep repomem's archive.
memory:
  image: eclipse-temurin:17-jre
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  before_script:
    - apt-get update -q && apt-get install -q -y git curl
    - mkdir /opt/repomem
    - curl -fsSL "$REPOMEM_URL" | tar -xz --strip-components 1 -C /opt/repomem
    - export PATH="/opt/repomem/bin:$PATH"
  script:
    - if [ "$CI_PROJECT_VISIBILITY" = private ]; then PRIVATE=--assume-private; fi
    - repomem diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA...HEAD" --format markdown > memory.md
    - repomem check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" $PRIVATE
  artifacts:
    when: always
    expose_as: memory changes
    paths: [memory.md]
