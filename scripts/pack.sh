#!/usr/bin/env bash
# Packs the tests, the command, the samples, the benchmarks and the Python package for a GPU machine that has cuFFT
# but no development packages. The pack can be moved; its run.sh runs the tests.
#
#   scripts/pack.sh [--no-build] [BUILD_FOLDER [PACK_FOLDER]]      by default build-gpu and build-pack
#
# A new build folder is set up for sm_90, or for CUDAARCHS. Programs keep the places that they have in it.
set -euo pipefail
source "$(dirname "$0")/common.sh"

must_build=true
if [[ ${1:-} == --no-build ]]; then
    must_build=false
    shift
fi
build_dir=$(realpath -m "${1:-$root/build-gpu}")
pack=$(realpath -m "${2:-$root/build-pack}")

# What any machine with the CUDA libraries has.
system_libraries='^(ld-linux|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|cuda|cudart|cufft|npp[a-z]*)\.so)'

# add FILE PLACE: copies a program or library, and what it needs into lib/.
add() {
    local name path
    install -D --strip "$1" "$pack/$2"
    patchelf --set-rpath "\$ORIGIN/$(realpath -m --relative-to="$(dirname "$pack/$2")" "$pack/lib")" "$pack/$2"
    while read -r name _ path _; do
        if [[ $path == /* && ! $name =~ $system_libraries && ! -e $pack/lib/$name ]]; then
            add "$path" "lib/$name"
        fi
    done < <(ldd "$1")
}

add_programs() {
    local program needs
    while read -r program; do
        needs=$(ldd "$build_dir/$program" 2>/dev/null) || continue
        if [[ $needs == *libopencv* ]]; then
            echo "Left out $program, which needs OpenCV"
        else
            add "$build_dir/$program" "$program"
        fi
    done < <(find "$build_dir" -name CMakeFiles -prune -o -type f -executable ! -name 'lib*.so*' -printf '%P\n')
}

add_python_and_data() {
    (cd "$root" && cp -r --parents data python bench/python pyproject.toml tests/abi/abi.txt "$pack")
    find "$pack" -name __pycache__ -prune -exec rm -r {} +
    # The kernels are large, so the package shares the programs' library. Its $ORIGIN is then the link's folder.
    local library=("$pack"/lib/libimdft.so.*)
    patchelf --set-rpath "\$ORIGIN:\$ORIGIN/../../lib" "${library[0]}"
    ln -sr "${library[0]}" "$pack/python/imdft/libimdft.so"
}

# Writes "NAME COMMAND" for each of CTest's tests whose program was packed.
list_tests() {
    local line command program
    while read -r line; do
        if [[ $line =~ ^[0-9]+:\ Test\ command:\ (.*) ]]; then
            command=${BASH_REMATCH[1]//"$build_dir"/.}
            command=${command//"$root"/.}
            program=${command%% *}
        elif [[ $line =~ ^Test\ +#[0-9]+:\ (.*) && $program == ./* && -x $pack/$program ]]; then
            echo "${BASH_REMATCH[1]} $command"
        fi
    done < <(ctest --test-dir "$build_dir" --show-only --verbose)
    echo "python python3 -m pytest -q -p no:cacheprovider python/tests"
}

need_test_packages patchelf
if [[ ! -e $build_dir/CMakeCache.txt ]]; then
    CUDAARCHS=${CUDAARCHS:-90-real} configure
fi
if $must_build; then
    build
fi

if [[ -e $pack && ! -e $pack/tests.txt && -n $(ls -A "$pack") ]]; then
    die "$pack holds something other than a pack"
fi
rm -rf "$pack"
mkdir -p "$pack"
touch "$pack/tests.txt"
add_programs
add_python_and_data
list_tests >"$pack/tests.txt"
install "$root/scripts/run-pack.sh" "$pack/run.sh"
echo "Packed $(du -sh "$pack" | cut -f1) into $pack"
