#!/usr/bin/env bash
# libm_imports.sh COMPILER LIBRARY...: fails if a library calls a function of libm whose result may
# differ between platforms. That is any but the few that IEEE 754 defines to the last bit.
set -euo pipefail

exact='sqrt|fabs|copysign|floor|ceil|trunc|l{0,2}round|l{0,2}rint|nearbyint|nextafter'
exact+='|fmod|remainder|modf|frexp|ldexp|scalbn'

nm=$("$1" -print-prog-name=nm)
libm=$("$1" -print-file-name=libm.so.6)
symbols() { "$nm" --just-symbols --without-symbol-versions "$@" | sort -u; }

inexact=$(symbols --dynamic --defined-only "$libm" | grep -vxE "($exact)f?")
status=0
for library in "${@:2}"; do
  imports=$(symbols --undefined-only "$library")
  found=$(comm -12 <(echo "$inexact") <(echo "$imports"))
  if [[ -n $found ]]; then
    echo "$library imports ${found//$'\n'/ }: use sim/math/elementary.hpp instead." >&2
    status=1
  fi
done
exit $status
