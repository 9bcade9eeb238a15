#!/usr/bin/env bash
# Runs every linter on the given files, or on all that git does not ignore.
#
#   scripts/lint.sh [FILE...]
#
# Needs clang-format, clang-tidy, shellcheck, ruff and mypy; `.ci/run setup` installs them.
set -uo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$root/build-venv/bin:$PATH

if (($#)); then
    mapfile -t files < <(realpath --relative-to="$root" -- "$@")
else
    mapfile -t files < <(git -C "$root" ls-files --cached --others --exclude-standard)
fi
cd "$root" || exit

failed=()

# check LINTER PATTERN [EXCEPT]: gives LINTER the files whose names match PATTERN but not EXCEPT.
check() {
    local file chosen=()
    for file in "${files[@]}"; do
        if [[ $file =~ $2 && ! $file =~ ${3:-^$} ]] && [[ -e $file ]]; then
            chosen+=("$file")
        fi
    done
    ((${#chosen[@]} == 0)) || "$1" "${chosen[@]}" || failed+=("$1")
}

c_format() {
    clang-format --dry-run --Werror "$@"
}

# Headers are checked through the files that include them. clang cannot parse every CUDA toolkit, so .cu files
# are left to nvcc's warnings.
c_tidy() {
    local file built=()
    cmake -S . -B build-lint -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=ERROR >/dev/null || return
    for file; do
        if [[ $file == tests/consumers/* ]] || grep -qF "\"$root/$file\"" build-lint/compile_commands.json; then
            built+=("$file")
        else
            echo "clang-tidy: skipped $file, which is not built on this machine"
        fi
    done
    printf '%s\n' "${built[@]}" |
        xargs -r -n 1 -P "$(nproc)" clang-tidy -p build-lint --quiet --extra-arg=-w --extra-arg="-I$root/include" 2>&1 |
        sed -E '/^[0-9]+ warnings? generated/d'
}

# Only tests may include another layer's private headers; core/ serves all of the library.
layers() {
    local file own allowed faults=0
    for file; do
        own=$(sed -E 's#^src/([a-z]+)/.*#\1#; t; s#/.*##' <<<"$file")
        case $own in
        core | ops | cpu | io | cuda) allowed="core|$own" ;;
        *) allowed=none ;;
        esac
        if grep -HnE '#include "(core|ops|cpu|io|cli)/' "$file" | grep -vE "#include \"($allowed)/"; then
            faults=1
        fi
    done
    return $faults
}

python_style() {
    ruff check --quiet "$@" && ruff format --quiet --diff "$@"
}

python_types() {
    mypy --no-error-summary "$@"
}

check c_format '\.(c|h|cpp|cu|cuh)$'
check layers '\.(c|h|cpp|cu|cuh)$' '^tests/'
check shellcheck '(\.sh|^\.ci/run)$'
check python_style '\.pyi?$'
check python_types '\.pyi?$' '(^|/)tests/'
check c_tidy '\.(c|cpp)$'

if ((${#failed[@]})); then
    echo "lint failed: ${failed[*]}" >&2
    exit 1
fi
echo "lint: clean"
