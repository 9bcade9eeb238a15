#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_round_trip(read_pnm, write_pnm, fuzz_input(bytes, size));
    return 0;
}
