#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct input input = fuzz_input(bytes, size);
    input.options.stack = (int)(size % 2);
    fuzz_round_trip(read_npy, write_npy, input);
    return 0;
}
