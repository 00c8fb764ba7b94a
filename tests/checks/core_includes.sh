#!/usr/bin/env bash
# core_includes.sh FOLDER: fails if a file of the core includes what it may not use.
set -euo pipefail

# The parts that each part may include, besides itself.
declare -A uses=(
  [math]=''
  [road]='math'
  [highway]='math road'
  [spline]='math road'
  [traffic]='math road'
  [player]='math road traffic'
  [world]='math road highway spline traffic player'
)

# Of <headers>: the standard library, glm and xxHash, but no clock, file, thread, random
# distribution, or trigonometry that is not our own.
allowed='^([a-z_]+|glm/.*|xxhash\.h)$'
forbidden='^(chrono|ctime|filesystem|fstream|iostream|cstdio|thread|future|mutex|random'
forbidden+='|glm/(trigonometric|exponential|.*(random|rotate|transform|quaternion|euler|angle)).*)$'

may_include() {
  local part=$1 header=${2:1:-1}
  if [[ $2 == \<* ]]; then
    [[ $header =~ $allowed && ! $header =~ $forbidden ]]
  else
    [[ $header =~ ^sim/([a-z]+)/[^/]+$ && " $part ${uses[$part]-} " == *" ${BASH_REMATCH[1]} "* ]]
  fi
}

cd "$1"
includes=$(grep -rnoP --include='*.[ch]pp' '^\s*#\s*include\s*\K(<[^>]+>|"[^"]+")')
status=0
while IFS=: read -r file line header; do
  if ! may_include "${file%%/*}" "$header"; then
    echo "$1/$file:$line: may not include $header" >&2
    status=1
  fi
done <<<"$includes"
exit $status
