/* Precedes a C or C++ source, and runs its program with each of the edits in JUGS_EDITS. It includes
   no header and calls only functions with rare names, as a name could clash with the program's. */
#ifndef JUGS_QUOTE
#define JUGS_QUOTE(text) #text
#define JUGS_SYMBOL(prefix, name) JUGS_QUOTE(prefix) name
#define JUGS_LIBC(name) __asm__(JUGS_SYMBOL(__USER_LABEL_PREFIX__, name))
#define JUGS_IS(number) (jugs_edit == (number))
#define JUGS_IDLE(site) jugs_idle[site]
#define JUGS_REST(site) (jugs_idle[site] = 1, 0)
extern char *jugs_getenv(const char *) JUGS_LIBC("getenv");
extern long jugs_strtol(const char *, char **, int) JUGS_LIBC("strtol");
static long jugs_edit;
/* Whether a site is known to have no part in this run's edit. */
static char jugs_idle[20000];

#ifndef _WIN32
struct jugs_bytes { const char *start; long length; };
extern int jugs_fork(void) JUGS_LIBC("fork");
extern int jugs_pipe(int *) JUGS_LIBC("pipe");
extern int jugs_dup2(int, int) JUGS_LIBC("dup2");
extern int jugs_close(int) JUGS_LIBC("close");
extern long jugs_lseek(int, long, int) JUGS_LIBC("lseek");
extern long jugs_readv(int, const struct jugs_bytes *, int) JUGS_LIBC("readv");
extern long jugs_writev(int, const struct jugs_bytes *, int) JUGS_LIBC("writev");
extern int jugs_setitimer(int, const long *, long *) JUGS_LIBC("setitimer");
extern int jugs_wait4(int, int *, int, long *) JUGS_LIBC("wait4");
extern void jugs_exit(int) JUGS_LIBC("_exit");

static long jugs_setting(const char *name) { return jugs_strtol(jugs_getenv(name), 0, 10); }

/* Starts a run that may take `micros` of CPU time, and returns -1 in that run's process. In this
   process it passes the run's output on, and returns the time used, or 0 if that was too much. */
static long jugs_run(long micros) {
    enum { CPU_TIMER = 2, TIMER_SIGNAL = 27 };
    static char buffer[4096];
    long timer[4] = {0}, usage[32] = {0}, room = jugs_setting("JUGS_BYTES"), at;
    struct jugs_bytes bytes = {buffer, sizeof buffer};
    int ends[2] = {0}, status = 1, child;
    jugs_lseek(0, 0, 0);
    child = jugs_pipe(ends) == 0 ? jugs_fork() : -1;
    if (child < 0) jugs_exit(1);
    if (child == 0) {
        jugs_close(ends[0]);
        jugs_dup2(ends[1], 1);
        timer[2] = micros / 1000000;
        timer[3] = micros % 1000000;
        jugs_setitimer(CPU_TIMER, timer, 0);
        return -1;
    }
    jugs_close(ends[1]);
    while (room > 0 && (bytes.length = jugs_readv(ends[0], &bytes, 1)) > 0) {
        for (at = 0; at < bytes.length; at++) buffer[at] = buffer[at] ? buffer[at] : '?';
        room -= jugs_writev(1, &bytes, 1);
        bytes.length = sizeof buffer;
    }
    jugs_close(ends[0]);
    jugs_wait4(child, &status, 0, usage);
    bytes.start = status == 0 && room > 0 ? "+" : status == TIMER_SIGNAL ? "?" : "-";
    bytes.length = 2;
    jugs_writev(1, &bytes, 1);
    return status == TIMER_SIGNAL ? 0 : (usage[0] + usage[2]) * 1000000 + usage[1] + usage[3];
}
#endif

__attribute__((constructor(101))) static void jugs_choose(void) {
    char *numbers = jugs_getenv("JUGS_EDITS"), *next = numbers, *number = numbers;
    jugs_edit = jugs_strtol(number, &next, 10);
#ifndef _WIN32
    if (*next) {
        long used = jugs_run(jugs_setting("JUGS_MICROS")), slack = jugs_setting("JUGS_SLACK");
        int is_a_run = used < 0;
        while (!is_a_run) {
            if (!*next) jugs_exit(0);
            jugs_edit = jugs_strtol(number = next, &next, 10);
            is_a_run = jugs_run(3 * used + slack) < 0;
        }
        /* Another source may include this code too, and must see only this run's number. */
        while (number < next) *numbers++ = *number++;
        *numbers = 0;
    }
#endif
}
#endif
