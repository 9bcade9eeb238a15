#!/usr/bin/env bash
# Installs what is missing, builds the command, and blurs a picture with a disk, as a lens out of focus does.
#
#   scripts/demo.sh [IMAGE [OUT]]      by default data/lake.png, and demo.png in the build folder
set -euo pipefail
source "$(dirname "$0")/common.sh"

image=${1:-$root/data/lake.png}
out=${2:-$build_dir/demo.png}
[[ $# -le 2 && $image != -* ]] || die "usage: scripts/demo.sh [IMAGE [OUT]]"
[[ -f $image ]] || die "there is no file $image"

need_build_packages
configure --log-level=WARNING
build --target imdft_command

# A picture cannot hold floating-point values, so those are stretched to its range.
options=()
if [[ $("$build_dir/imdft" info "$image") =~ [\ ,](f32|f64|s16|s32) ]]; then
    options=(--type u8 --normalize)
fi

echo
"$build_dir/imdft" convolve "$image" "$out" --kernel disk:6 --verbose "${options[@]}"
echo "The picture is $out"
