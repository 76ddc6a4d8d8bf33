# Copy into .gitlab-ci.yml, or `include` a copy, and turn on "Pipelines must succeed".
.hibi:
  image: python:3.13
  variables:
    HIBI_PACKAGE: git+URL@TAG # of hibi's repository; or anything else that pip takes
    GIT_DEPTH: "0" # history says which record applies, and which commit broke it
    GIT_STRATEGY: clone # a folder that is reused may hold another job's ledger
  before_script:
    - pip install "$HIBI_PACKAGE"

hibi:merge-request:
  extends: .hibi
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" # merged results and merge trains too
  script:
    # The pipeline may run in the fork. The ledger that counts is the target project's.
    - server=${CI_REPOSITORY_URL%"$CI_PROJECT_PATH.git"}
    - git remote set-url origin "$server$CI_MERGE_REQUEST_PROJECT_PATH.git"
    - target=refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    - git fetch origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:$target"
    - git config hibi.trunk "$target"
    - hibi sync --fetch-only --format human
    # In a merge train, this is the car ahead: what it changed is not this merge request's doing.
    - since=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$target}
    # A contributor's reanchors are in their fork. None that weakens a claim is taken.
    - hibi check --since "$since" --with-ledger "$server$CI_MERGE_REQUEST_SOURCE_PROJECT_PATH.git" --format human

# To adopt from forks, it needs "Allow Git push requests to the repository" under Job token permissions.
hibi:merged:
  extends: .hibi
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - git config hibi.trunk "$CI_COMMIT_SHA"
    - git config user.name "$GITLAB_USER_NAME"
    - git config user.email "$GITLAB_USER_EMAIL"
    - hibi sync --fetch-only --format human
    - |
      git rev-list --ignore-missing --first-parent --max-count=50 HEAD "^$CI_COMMIT_BEFORE_SHA" | while read -r commit; do
        curl -fsS -H "JOB-TOKEN: $CI_JOB_TOKEN" "$CI_API_V4_URL/projects/$CI_PROJECT_ID/repository/commits/$commit/merge_requests" |
          python3 -c 'import json, sys
      for request in json.load(sys.stdin):
          if request["state"] == "merged" and request["source_project_id"] not in (None, request["project_id"]):
              print(request["source_project_id"])'
      done | sort -u | while read -r project; do
        fork=$(curl -fsS "$CI_API_V4_URL/projects/$project" | python3 -c 'import json, sys; print(json.load(sys.stdin)["http_url_to_repo"])') &&
          hibi sync --from "$fork" --format human || echo "Nothing was adopted from project $project"
      done
    # A new branch, or one that was forced, may have no earlier commit here.
    - if git cat-file -e "$CI_COMMIT_BEFORE_SHA^{commit}" 2>/dev/null; then since=--since=$CI_COMMIT_BEFORE_SHA; fi
    - hibi check ${since:+"$since"} --format human
