#!/usr/bin/env bash
# Keeps FILE, whose lines are "RULES_VERSION SCENE HASH". Lines are only ever added to it, so a
# hash cannot change unless the rules version does.
#
#   goldens.sh check FILE COMMAND...    COMMAND prints just FILE's lines for its rules version
#   goldens.sh update FILE COMMAND...   adds COMMAND's new lines to FILE
#   goldens.sh history FILE             FILE still has every line that was ever committed to it
set -euo pipefail

action=$1 file=$2
shift 2

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Prints the lines of $1 that are not in $2.
subtract() {
  comm -23 <(sort -u <<<"$1") <(sort -u <<<"$2") | sed '/^$/d'
}

recorded=
[[ ! -e $file ]] || recorded=$(<"$file")

if [[ $action == history ]]; then
  cd "$(dirname "$file")"
  git rev-parse HEAD >/dev/null || exit 77 # Tells CTest that there is no history to check.
  committed=$(git log --patch --no-color --format= -- "$(basename "$file")" |
    sed -n 's/^+\([0-9]\)/\1/p')
  lost=$(subtract "$committed" "$recorded")
  [[ -z $lost ]] || fail "$file has lost these lines:" "$lost" \
    "Put them back. A changed hash needs a new kRulesVersion."
  exit
fi

printed=$("$@")
[[ -n $printed ]] || fail "$* printed no hashes."
version=${printed%% *}
changed=$(subtract "$(sed -n "/^$version /p" <<<"$recorded")" "$printed")
added=$(subtract "$printed" "$recorded")

[[ -z $changed ]] || fail "Rules version $version has these hashes:" "$changed" \
  "but this build gives:" "$added" \
  "If the rules have changed, raise kRulesVersion and run ./dev goldens." \
  "If only some builds differ, the core is no longer deterministic."
[[ -n $added ]] || exit 0
[[ $action == update ]] || fail "$file lacks these lines; ./dev goldens adds them:" "$added"
tee -a "$file" <<<"$added"
