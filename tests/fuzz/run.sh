#!/usr/bin/env bash
# Fuzzes imdft's own parsers with libFuzzer, ASan and UBSan, one after another. Needs clang.
#
#   tests/fuzz/run.sh [SECONDS_EACH [npy|text|pnm|exif|kernel_spec]...]
#
# Inputs are kept in build-fuzz/corpus, and findings in build-fuzz/findings.
set -euo pipefail

cd "$(dirname "$0")/../.."
seconds=${1:-600}
parsers=("${@:2}")
((${#parsers[@]})) || parsers=(npy pnm exif kernel_spec text)

cmake -S . -B build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DIMDFT_CUDA=OFF -DIMDFT_FUZZ=ON \
    -DCMAKE_C_FLAGS="-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all" --log-level=ERROR
cmake --build build-fuzz --parallel "$(nproc)" --target "${parsers[@]/#/fuzz_}"

# seed PARSER NAME BYTES
seed() {
    mkdir -p "build-fuzz/corpus/$1"
    printf %b "$3" >"build-fuzz/corpus/$1/$2"
}
exif='Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0'
seed npy wide "\x93NUMPY\x01\0\x37\0{'descr': '>i8', 'fortran_order': True, 'shape': (1,2)}0123456789abcdef"
seed pnm binary 'P6\n# comment\n2 1\n65535\n0123456789ab'
seed pnm plain 'P2 2 2 9 1 2 3 4\n'
seed exif segment "$exif"
seed exif jpeg "\xff\xd8\xff\xe1\0\x1e$exif\xff\xc0\0\x0b\x08\0\x08\0\x08\x01\x01\x11\0\xff\xc4\0\x02\xff\xda\0\x02ab\xff\xd9"
seed kernel_spec motion 'motion:9.5,30'
seed text commas 'Title\r\n# comment\r\n1,-2e3,"0.5"\r\n1/16,4,5\r\n'
seed text semicolons '0,25;0,5\n\n1;2,5\n'

mkdir -p build-fuzz/findings
for parser in "${parsers[@]}"; do
    "build-fuzz/tests/fuzz/fuzz_$parser" -max_total_time="$seconds" -max_len=1024 -timeout=10 -verbosity=0 \
        -print_final_stats=1 -dict=tests/fuzz/words.dict -artifact_prefix="build-fuzz/findings/$parser-" \
        "build-fuzz/corpus/$parser"
done
