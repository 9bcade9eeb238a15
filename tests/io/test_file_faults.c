/* Full disks, folders that cannot be written, and allocations that fail. */
#include "io/files.h"
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static imdft_mat *noise(void) {
    return guarded_input(values_random(image_shape(90, 100, IMDFT_U8), 1), PLACE_ODD);
}

static void expect_old_file(const char *name) {
    ck_assert_str_eq((const char *)file_bytes(name).data, "old");
    ck_assert_int_eq(count_files(), 1);
}

/* Writes past this many bytes fail, as on a full disk. */
static void limit_files_to(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

TEST(a_write_that_stops_anywhere_leaves_the_old_file, ON_CPU) {
    enter_new_folder();
    imdft_mat *src = noise();
    for (int i = 0; i < sample_file_count(); i++) {
        const char *name = sample_file_names[i];
        REQUIRE_OK(imdft_write(name, src, NULL));
        size_t size = file_bytes(name).size, rooms[] = {0, size / 2, size - 1};
        put_text(name, "old");
        for (size_t room = 0; room < COUNT_OF(rooms); room++) {
            test_case("%s with room for %zu bytes", name, rooms[room]);
            limit_files_to(rooms[room]);
            imdft_status status = imdft_write(name, src, NULL);
            limit_files_to(RLIM_INFINITY);
            EXPECT_STATUS(status, IMDFT_ERROR_IO, "too large");
            expect_old_file(name);
        }
        remove(name);
    }
}

TEST(a_mapped_file_finds_a_full_disk_at_once, ON_CPU) {
    enter_new_folder();
    imdft_mat *like = noise(), *view = test_empty_mat();
    imdft_mapped_file *file = NULL;
    put_text("a.npy", "old");
    limit_files_to(5000);
    imdft_status status = imdft_mapped_file_create("a.npy", like, NULL, view, &file);
    limit_files_to(RLIM_INFINITY);
    EXPECT_STATUS(status, IMDFT_ERROR_IO, "too large");
    EXPECT(!file && !view->data, "a failure gave a file");
    expect_old_file("a.npy");
}

TEST(unwritable_places_leave_the_old_file, ON_CPU) {
    enum { NOBODY = 65534 };
    enter_new_folder();
    imdft_mat *src = noise();
    EXPECT_STATUS(imdft_write("missing/a.png", src, NULL), IMDFT_ERROR_IO, "No such file");
    put_text("a.png", "old");
    uid_t user = geteuid();
    for (int locks_folder = 0; locks_folder < 2; locks_folder++) {
        chmod("a.png", locks_folder ? 0666 : 0444);
        chmod(".", locks_folder ? 0555 : 0777);
        bool is_ordinary = user != 0 || seteuid(NOBODY) == 0; /* root may write anywhere */
        imdft_status status = imdft_write("a.png", src, NULL);
        REQUIRE(seteuid(user) == 0 && chmod(".", 0700) == 0, "cannot unlock the folder");
        if (!is_ordinary)
            SKIP("root cannot become another user here");
        EXPECT_STATUS(status, IMDFT_ERROR_IO, "Permission denied");
        expect_old_file("a.png");
    }
}

typedef imdft_status (*file_call)(const char *name, imdft_mat *mat);

static imdft_status call_write(const char *name, imdft_mat *mat) {
    return imdft_write(name, mat, NULL);
}

static imdft_status call_read(const char *name, imdft_mat *unused) {
    (void)unused;
    imdft_mat mat = {0};
    imdft_status status = imdft_read(name, &mat, NULL);
    EXPECT(status == IMDFT_OK || !mat.data, "a failure filled dst");
    imdft_mat_release(&mat);
    return status;
}

static imdft_status call_map(const char *name, imdft_mat *like) {
    imdft_mat view = {0};
    imdft_mapped_file *file = NULL;
    imdft_status status = imdft_mapped_file_create(name, like, NULL, &view, &file);
    imdft_mat_release(&view);
    imdft_mapped_file_destroy(file);
    return status;
}

/* Returns how many there were. The file changes only when the call succeeds. */
static int fail_each_allocation(file_call call, const char *name, imdft_mat *mat) {
    size_t size = file_bytes(name).size;
    for (int failing = 0;; failing++) {
        test_case("%s, allocation %d", name, failing);
        watch_start(failing);
        imdft_status status = call(name, mat);
        struct watched seen = watch_stop();
        EXPECT(seen.live == 0, "%d blocks leaked", seen.live);
        if (!seen.failed_one) {
            EXPECT_OK(status);
            return failing;
        }
        EXPECT_STATUS(status, IMDFT_ERROR_MEMORY, "memory");
        EXPECT(file_bytes(name).size == size && count_files() == 1, "the folder changed");
    }
}

TEST(each_failed_allocation_is_reported, ON_CPU) {
    enter_new_folder();
    imdft_mat *src = noise();
    for (int i = 0; i < sample_file_count(); i++) {
        const char *name = put_text(sample_file_names[i], "old");
        fail_each_allocation(call_write, name, src);
        ck_assert_int_ge(fail_each_allocation(call_read, name, NULL), 3);
        remove(name);
    }
    ck_assert_int_ge(fail_each_allocation(call_map, put_text("a.npy", "old"), src), 2);
}
