#!/usr/bin/env bash
# fails_with.sh MESSAGE COMMAND...: passes if COMMAND fails and prints MESSAGE.
set -euo pipefail

if output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
  printf '%s\n' "Expected \"${*:2}\" to fail with \"$1\". It printed:" "$output" >&2
  exit 1
fi
