#!/bin/sh
# Install hibi into .venv, and watch it catch a drift in a throwaway repository.
set -eu
cd "$(dirname "$0")/.."
[ -d .venv ] || python3 -m venv .venv
[ -x .venv/bin/hibi ] || .venv/bin/pip install --quiet --disable-pip-version-check .
PATH="$PWD/.venv/bin:$PATH"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git init --quiet
git config user.name Demo
git config user.email demo@example.com
git config commit.gpgSign false

# The first argument is the exit code to expect.
step() {
    expected=$1
    shift
    printf '\n$ hibi %s\n' "$*"
    status=0
    hibi "$@" --format human || status=$?
    [ "$status" = "$expected" ]
}

printf '# Client\n\n`MAX_RETRIES` defaults to 5.\n' >README.md
printf 'MAX_RETRIES = 5\n' >retry.py
git add . && git commit --quiet --message "Add the client"
step 0 record --doc README.md --doc-line 3 --code retry.py::MAX_RETRIES
step 0 check

printf '\nNow a commit changes the code, and not the sentence.\n'
printf 'import time\n\nMAX_RETRIES = 50\n' >retry.py
git commit --quiet --all --message "Retry for longer"
step 2 check
step 0 review --fix
step 0 check
