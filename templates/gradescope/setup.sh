#!/usr/bin/env bash
set -euo pipefail

# Ubuntu's own Node is too old.
if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
  release=https://nodejs.org/dist/latest-v22.x
  platform=linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  checksum=$(curl -fsSL "$release/SHASUMS256.txt" | grep -- "-$platform.tar.gz\$")
  archive=${checksum##* }
  (cd "$(mktemp -d)" && curl -fsSLO "$release/$archive" && sha256sum -c <<<"$checksum" &&
    tar -xzf "$archive" -C /usr/local --strip-components=1)
  hash -r
fi

node "$(dirname "$0")/rowkind/scripts/set-up.js"
