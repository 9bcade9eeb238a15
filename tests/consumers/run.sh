#!/usr/bin/env bash
# Uses a finished build as other people would, outside the checkout, in each way that docs/install.md gives.
#
#   tests/consumers/run.sh BUILD_FOLDER
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../..")
build_dir=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# with_cmake FOLDER OPTION...
with_cmake() {
    cmake -S "$here" -B "$1" --log-level=WARNING "${@:2}"
    cmake --build "$1" --parallel "$(nproc)" >"$1.log" || { cat "$1.log" && false; }
    ctest --test-dir "$1" --output-on-failure --no-tests=error | tee "$1.tests"
    # imdft's own tests must not join the project's.
    grep -q 'out of 4$' "$1.tests"
}

with_pkg_config() {
    local shared static
    export PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$1" -name imdft.pc)")
    read -ra shared < <(pkg-config --cflags --libs imdft)
    read -ra static < <(pkg-config --cflags --libs --static imdft)
    cc "$here/consumer.c" "${shared[@]}" -Wl,-rpath,"$(pkg-config --variable=libdir imdft)" -o shared
    cc "$here/consumer.c" "${static[@]/#-limdft/-l:libimdft.a}" -o static
    ./shared
    ./static
    [[ $(ldd shared) == *libimdft.so.0* && $(ldd static) != *libimdft* ]]
}

# Also checks that the command loads the library beside it, not the build's.
with_command() {
    "$1/bin/imdft" info
    [[ $(ldd "$1/bin/imdft") == *"$1/"*libimdft.so* ]]
}

echo "-- Installed, then moved"
cmake --install "$build_dir" --prefix "$work/installed" >/dev/null
mv installed moved
with_cmake found -DCMAKE_PREFIX_PATH="$work/moved"
with_pkg_config "$work/moved"
with_command "$work/moved"

echo "-- From the packages"
cpack --config "$build_dir/CPackConfig.cmake" -B packages >/dev/null
mkdir tarball
tar -xf packages/imdft-*.tar.gz -C tarball --strip-components=1
dpkg-deb --extract packages/imdft_*.deb deb
for prefix in "$work/tarball" "$work/deb/usr"; do
    with_pkg_config "$prefix"
    with_command "$prefix"
done

echo "-- Fetched from the last commit"
with_cmake fetched -DIMDFT_URL="file://$root" -DIMDFT_TAG="$(git -C "$root" rev-parse HEAD)" -DIMDFT_CUDA=OFF
[[ ! -e fetched/_deps/imdft-build/tests && ! -e fetched/_deps/imdft-build/samples ]]
echo "consumers: all ran"
