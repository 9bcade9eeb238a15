/* Standing in for a function that CMakeLists.txt names to the linker's --wrap. */
#ifndef IMDFT_TESTS_WRAP_H
#define IMDFT_TESTS_WRAP_H

/* Gives the linker's two reserved names ordinary ones, real_NAME and wrap_NAME, and begins the wrapper. */
#define WRAP(result, name, ...)                                                                                        \
    result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                          \
    result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                          \
    result wrap_##name(__VA_ARGS__)

#endif
