#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
python3 -c 'import ensurepip' 2> /dev/null || missing+=(python3-venv)
command -v bwrap > /dev/null || missing+=(bubblewrap)
command -v javac > /dev/null || missing+=(default-jdk-headless)
command -v g++ > /dev/null || missing+=(g++)
if ((${#missing[@]})); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
fi

python3 -m venv .venv
.venv/bin/python -m pip install --quiet --disable-pip-version-check .grader/*.whl
chmod 700 course
