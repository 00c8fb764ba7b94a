#!/usr/bin/env bash
# Shows that goldens.sh lets a hash change with the rules version, and in no other way.
set -euo pipefail

goldens=$(realpath "$(dirname "$0")/goldens.sh")
fails_with=$(realpath "$(dirname "$0")/../../checks/fails_with.sh")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

refuses() { "$fails_with" "$1" "$goldens" "${@:2}"; }

refuses "lacks these lines" check hashes echo "1 ring aa"
"$goldens" update hashes echo "1 ring aa"
"$goldens" check hashes echo "1 ring aa"
refuses "printed no hashes" check hashes true
refuses "raise kRulesVersion" check hashes echo "1 ring bb"
refuses "raise kRulesVersion" update hashes echo "1 ring bb"
refuses "raise kRulesVersion" update hashes echo "1 renamed bb"

git init --quiet
git add hashes
git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Record
"$goldens" update hashes echo "2 ring bb"
"$goldens" check hashes echo "2 ring bb"
"$goldens" history hashes

echo "1 ring bb" >hashes
refuses "has lost these lines" history hashes
