# shellcheck shell=bash
# What the scripts share: installing missing packages, and building for this machine.
#
#   IMDFT_BUILD_DIR   where to build (default: build)
#   CMAKE_ARGS        more options for CMake, such as -DIMDFT_CUDA=OFF
#   CUDAARCHS         GPU architectures (default: the local GPUs', or 75 when there is none)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${IMDFT_BUILD_DIR:-$root/build}")

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

has_program() {
    command -v "$1" >/dev/null
}

has_header() {
    echo "#include <$1>" | "${CC:-cc}" -E -x c - >/dev/null 2>&1
}

# Looks for what a Debian package gives, so that a copy from anywhere else counts too.
is_installed() {
    case $1 in
    build-essential) has_program "${CC:-cc}" && has_program "${CXX:-c++}" && has_program make ;;
    libpng-dev) has_header png.h ;;
    libstb-dev) has_header stb/stb_image.h || has_header stb_image.h ;;
    libtiff-dev) has_header tiffio.h ;;
    libfftw3-dev) has_header fftw3.h ;;
    check) has_header check.h ;;
    ninja-build) has_program ninja ;;
    *) has_program "$1" || [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    esac
}

apt_install() {
    local run=(env DEBIAN_FRONTEND=noninteractive)
    has_program apt-get || return
    if ((EUID != 0)); then
        has_program sudo || return
        run=(sudo "${run[@]}")
    fi
    echo "Installing $*"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${run[@]}" apt-get update -qq || true
    "${run[@]}" apt-get install -y -qq --no-install-recommends "$@"
}

# Installs those of the named Debian packages that are missing, or lists them and stops.
need_packages() {
    local package missing=() required=()
    for package; do
        is_installed "$package" && continue
        missing+=("$package")
        [[ $package == libtiff-dev || $package == libstb-dev ]] || required+=("$package")
    done
    if ((${#required[@]})); then
        apt_install "${missing[@]}" || die "install these packages (Debian's names) and run again: ${required[*]}"
    elif ((${#missing[@]})); then
        apt_install "${missing[@]}" || echo "Going on without ${missing[*]}: JPEG and BMP need libstb-dev, and TIFF libtiff-dev."
    fi
}

need_build_packages() {
    need_packages build-essential cmake pkg-config libpng-dev libstb-dev libtiff-dev "$@"
}

need_test_packages() {
    need_build_packages check libfftw3-dev "$@"
}

# A GPU that the toolkit does not know gets sm_75's PTX, which the driver compiles for it.
local_architectures() {
    local gpus known found
    gpus=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d '. ' | sort -u) || true
    known=$(PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin "${CUDACXX:-nvcc}" --list-gpu-code 2>/dev/null) || true
    found=$(for gpu in $gpus; do grep -qx "sm_$gpu" <<<"$known" && echo "$gpu" || echo 75; done | sort -u | paste -sd ';')
    echo "${found:-75}"
}

# configure [CMAKE OPTION...]
configure() {
    local options
    read -ra options <<<"${CMAKE_ARGS:-}"
    if [[ ! -e $build_dir/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && has_program ninja; then
        options+=(-G Ninja)
    fi
    cmake -S "$root" -B "$build_dir" --no-warn-unused-cli \
        -DCMAKE_CUDA_ARCHITECTURES="${CUDAARCHS:-$(local_architectures)}" "${options[@]}" "$@"
}

# build [CMAKE --build OPTION...]
build() {
    cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@"
}
