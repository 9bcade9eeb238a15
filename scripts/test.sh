#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the suites.
#
#   scripts/test.sh [CTEST OPTION...]      such as -R convolve
#
# Without a GPU its tests are reported as skipped; with IMDFT_REQUIRE_CUDA=1 they fail instead.
set -euo pipefail
source "$(dirname "$0")/common.sh"

need_test_packages
configure -DIMDFT_EXTRAS=ON
build
ctest --test-dir "$build_dir" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
