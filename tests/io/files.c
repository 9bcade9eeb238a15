#include "io/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const sample_file_names[] = {
    "a.png", "a.pgm", "a.npy", "a.csv",
#if IMDFT_HAS_STB
    "a.jpg", "a.bmp",
#endif
#if IMDFT_HAS_TIFF
    "a.tif",
#endif
};

int sample_file_count(void) {
    return COUNT_OF(sample_file_names);
}

static void return_to(void *folder) {
    EXPECT(fchdir(*(int *)folder) == 0, "cannot return to the first folder");
    close(*(int *)folder);
}

void enter_new_folder(void) {
    const char *folder = test_new_folder();
    int *first = test_allocate(sizeof *first);
    *first = open(".", O_PATH | O_CLOEXEC);
    test_defer(return_to, first);
    REQUIRE(chdir(folder) == 0, "cannot enter %s", folder);
}

int count_files(void) {
    DIR *folder = opendir(".");
    REQUIRE(folder, "cannot list the folder");
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2;
}

struct bytes bytes_join(struct bytes first, struct bytes second) {
    struct bytes both = {test_allocate(first.size + second.size + 1), first.size + second.size};
    memcpy(both.data, first.data, first.size);
    memcpy(both.data + first.size, second.data, second.size);
    return both;
}

struct bytes file_bytes(const char *path) {
    struct stat facts;
    FILE *file = fopen(path, "rb");
    REQUIRE(file && stat(path, &facts) == 0, "cannot open %s", path);
    struct bytes bytes = {.data = test_allocate((size_t)facts.st_size + 1)};
    bytes.size = fread(bytes.data, 1, (size_t)facts.st_size, file);
    fclose(file);
    return bytes;
}

const char *put_bytes(const char *path, struct bytes bytes) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0, "cannot write %s",
            path);
    return path;
}

const char *put_text(const char *path, const char *text) {
    return put_bytes(path, (struct bytes){(uint8_t *)text, strlen(text)});
}

const char *put_values(const char *path, struct values values) {
    REQUIRE_OK(imdft_write(path, guarded_input(values, PLACE_DENSE | ON_HOST), NULL));
    return path;
}

const char *put_npy(const char *path, const char *dictionary, struct bytes data) {
    size_t length = strlen(dictionary);
    struct bytes file = bytes_join(LITERAL("\x93NUMPY\1\0.."), (struct bytes){(uint8_t *)dictionary, length});
    file.data[8] = (uint8_t)length;
    file.data[9] = (uint8_t)(length >> 8);
    return put_bytes(path, bytes_join(file, data));
}

static struct values read_values(const char *path, int stack) {
    imdft_mat *mat = test_empty_mat();
    REQUIRE_OK(imdft_read(path, mat, &(imdft_read_options){.stack = stack}));
    return mat_values(mat);
}

struct values file_values(const char *path) {
    return read_values(path, 0);
}

struct values stack_values(const char *path) {
    return read_values(path, 1);
}

void expect_unreadable(const char *path, imdft_status status, const char *cause) {
    imdft_mat *mat = test_empty_mat();
    if (EXPECT_STATUS(imdft_read(path, mat, NULL), status, cause))
        EXPECT(strstr(imdft_last_error(), path), "\"%s\" does not name the file", imdft_last_error());
    EXPECT(!mat->data, "dst was filled");
}

int run_script(const char *script) {
    char *const words[] = {"sh", "-e", "-c", (char *)script, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    int status = 0, error = posix_spawnp(&child, "sh", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE(!error && waitpid(child, &status, 0) == child, "cannot run sh");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
