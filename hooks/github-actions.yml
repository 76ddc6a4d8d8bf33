# Copy to .github/workflows/hibi.yml, and make the `pull-request` job a required check.
name: hibi

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

env:
  HIBI_PACKAGE: git+URL@TAG # of hibi's repository; or anything else that pip takes

jobs:
  pull-request:
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # history says which record applies, and which commit broke it
      - name: Install hibi
        run: pipx install "$HIBI_PACKAGE"
      - name: Check what the pull request changes
        shell: bash
        env:
          # A contributor's reanchors are in their fork. None that weakens a claim is taken.
          SOURCE: ${{ github.event.pull_request.head.repo.clone_url }}
          QUEUE_BRANCH: ${{ github.event.merge_group.base_ref }}
          QUEUE_PARENT: ${{ github.event.merge_group.base_sha }}
          TOKEN: ${{ github.token }}
        run: |
          trunk=origin/${GITHUB_BASE_REF:-${QUEUE_BRANCH#refs/heads/}}
          git config hibi.trunk "$trunk"
          hibi sync --fetch-only --format human
          if [ -n "$QUEUE_PARENT" ]; then # a merge queue names the pull request only in its ref
            number=${GITHUB_REF##*/pr-}
            SOURCE=$(curl -fsS -H "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pulls/${number%%-*}" |
              python3 -c 'import json, sys; print((json.load(sys.stdin)["head"]["repo"] or {}).get("clone_url", ""))')
          fi
          set -- --since "${QUEUE_PARENT:-$trunk}" ${SOURCE:+--with-ledger "$SOURCE"}
          hibi check "$@" --format markdown --fail-on never >>"$GITHUB_STEP_SUMMARY"
          hibi check "$@" --format github

  merged:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write # to add a fork's reanchors to refs/notes/hibi
      pull-requests: read
    env:
      BEFORE: ${{ github.event.before }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Install hibi
        run: pipx install "$HIBI_PACKAGE"
      - name: Adopt what merged forks attested
        shell: bash
        env:
          TOKEN: ${{ github.token }}
        run: |
          git config hibi.trunk "origin/$GITHUB_REF_NAME"
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'
          hibi sync --fetch-only --format human
          git rev-list --ignore-missing --first-parent --max-count=50 HEAD "^$BEFORE" | while read -r commit; do
            curl -fsS -H "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/commits/$commit/pulls" |
              python3 -c 'import json, sys
          for pull in json.load(sys.stdin):
              source = pull["head"]["repo"]
              if pull["merged_at"] and source and source["id"] != pull["base"]["repo"]["id"]:
                  print(source["clone_url"])'
          done | sort -u | while read -r fork; do
            hibi sync --from "$fork" --format human || echo "::warning::Nothing was adopted from $fork"
          done
      - name: Check what the push changes
        run: |
          # A new branch, or one that was forced, may have no earlier commit here.
          if git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then set -- --since "$BEFORE"; fi
          hibi check "$@" --format github
