#!/usr/bin/env bash
# The run.sh of a pack that scripts/pack.sh made. Runs the tests in tests.txt side by side.
#
#   run.sh [PATTERN]      only the tests whose names match, such as 'suites_cuda|python'
#
# A test that needs a GPU fails without one, unless IMDFT_REQUIRE_CUDA=0. Logs go to LOG_DIR (default: logs/).
set -uo pipefail

pack=$(cd "$(dirname "$0")" && pwd)
logs=$(realpath -m "${LOG_DIR:-$pack/logs}")
cd "$pack" && mkdir -p "$logs" || exit

export IMDFT_REQUIRE_CUDA=${IMDFT_REQUIRE_CUDA:-1}
export PYTHONPATH=$pack/python${PYTHONPATH:+:$PYTHONPATH}
export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${CUDA_HOME:-/usr/local/cuda}/lib64

# run NAME COMMAND
run() {
    bash -c "$2" >"$logs/$1.log" 2>&1 </dev/null
    echo $? >"$logs/$1.status"
}

names=()
while read -r name command; do
    [[ $name =~ ${1:-.} ]] || continue
    # The count was that of the machine that built the pack.
    command=$(sed -E "s/\"--jobs\" \"[0-9]+\"/--jobs $(($(nproc) < 16 ? $(nproc) : 16))/" <<<"$command")
    names+=("$name")
    if [[ $name == sample_* ]]; then
        run "$name" "$command" # in turn, since one may read what another wrote
    else
        run "$name" "$command" &
    fi
done < <(grep -v ^sample_ tests.txt && grep ^sample_ tests.txt)
wait

passed=0 failed=0 skipped=0
for name in "${names[@]}"; do
    status=$(<"$logs/$name.status")
    log=$logs/$name.log
    # A suite that skipped everything still exits with 0.
    if grep -q '^0 passed, 0 failed' "$log"; then
        status=77
    fi
    if ((status == 0)); then
        echo "passed  $name: $(tail -n 1 "$log")"
        passed=$((passed + 1))
    elif ((status == 77)) && [[ $IMDFT_REQUIRE_CUDA != 1 ]]; then
        echo "skipped $name: $(tail -n 1 "$log")"
        skipped=$((skipped + 1))
    else
        echo "FAILED  $name, with status $status:"
        tail -n 20 "$log" | cut -c -240
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0))
