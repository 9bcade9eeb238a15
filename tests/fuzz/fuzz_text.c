#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_round_trip(read_text, size % 2 ? write_csv : write_tsv, fuzz_input(bytes, size));
    return 0;
}
