/*
 * Runs console lines or one command on a running instance, without the start of a JVM. The launcher's Request and Frame
 * define the protocol. Whatever is out of the ordinary goes to the Java launcher, which has the patience and the messages.
 *
 * Usage, by bin/madrigal: call SCRIPT ARGUMENT..., where SCRIPT starts the Java launcher.
 */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { PROTOCOL_VERSION = 2, READY = 'r', OUT = 'o', EXIT = 'x' };

/* The last is what a shell reports of a program that SIGPIPE ended. */
enum { FAILED = 1, BROKEN_PIPE = 141 };

struct __attribute__((packed)) header {
    char kind;
    uint32_t value;
};

__attribute__((noreturn)) static void fail(const char *what)
{
    fprintf(stderr, "madrigal: %s: %s\n", what, strerror(errno));
    exit(FAILED);
}

/* Becomes the Java launcher. The first word is free for the shell's name, and the second is the script. */
__attribute__((noreturn)) static void hand_over(char *words[])
{
    words[0] = "sh";
    execv("/bin/sh", words);
    fail("cannot run /bin/sh");
}

static bool is_one_of(const char *word, const char *const others[])
{
    while (*others && strcmp(word, *others))
        others++;
    return *others;
}

/* The kind of request, or NULL if the launcher has options to read or work of its own. */
static const char *kind_of(char *arguments[])
{
    static const char *const verbs[] = {"", "help", "run", "start", "status", "stop", "doctor", NULL};
    if (!*arguments || **arguments == '-' || strchr(*arguments, ' ') || is_one_of(*arguments, verbs))
        return NULL;
    if (strcmp(*arguments, "exec"))
        return "COMMAND";
    for (char **line = arguments + 1; *line; line++)
        if (**line == '-')
            return NULL;
    return arguments[1] ? "LINES" : NULL;
}

/* A request is in UTF-8, and only the Java launcher converts. */
static bool needs_converting(const char *text, size_t length)
{
    const char *locale = "";
    for (const char *const *name = (const char *[]){"LC_ALL", "LC_CTYPE", "LANG", NULL}; *name && !*locale; name++)
        locale = getenv(*name) ?: "";
    if (strcasestr(locale, ".utf"))
        return false;
    for (size_t i = 0; i < length; i++)
        if (text[i] & 0x80)
            return true;
    return false;
}

/* Returns the request with its length in front, or NULL. */
static char *encode(char *arguments[], size_t *size)
{
    const char *kind = kind_of(arguments);
    char *folder = getcwd(NULL, 0), *request;
    FILE *stream = kind && folder ? open_memstream(&request, size) : NULL;
    if (!stream)
        return NULL;
    fprintf(stream, "size%s%c%s", kind, 0, folder);
    for (char **word = arguments + !strcmp(kind, "LINES"); *word; word++)
        fprintf(stream, "%c%s", 0, *word);
    if (fclose(stream) || needs_converting(request, *size))
        return NULL;
    return memcpy(request, &(uint32_t){htonl(*size - sizeof(uint32_t))}, sizeof(uint32_t));
}

static bool send_all(int connection, const void *bytes, size_t length)
{
    for (ssize_t count; length > 0; bytes = (const char *)bytes + count, length -= count)
        if ((count = TEMP_FAILURE_RETRY(send(connection, bytes, length, MSG_NOSIGNAL))) < 0)
            return false;
    return true;
}

static bool receive_all(int connection, void *bytes, size_t length)
{
    for (ssize_t count; length > 0; bytes = (char *)bytes + count, length -= count)
        if ((count = TEMP_FAILURE_RETRY(recv(connection, bytes, length, 0))) <= 0)
            return false;
    return true;
}

/* 0 lifts the limit. */
static bool limit_waits(int connection, time_t seconds)
{
    struct timeval limit = {.tv_sec = seconds};
    return !setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) &&
           !setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

static bool has_known_layout(int home)
{
    char layout[4] = "";
    int file = openat(home, "layout", O_RDONLY | O_CLOEXEC);
    return file < 0 || (read(file, layout, sizeof layout - 1) > 0 && !strcmp(layout, "1\n"));
}

/* Returns a connection on which the instance has said that it is ready, or -1. */
static int connect_to_instance(void)
{
    /* A descriptor below 3 means a closed standard stream, whose number the socket must not get. */
    int home = open(getenv("MADRIGAL_HOME") ?: "", O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (home <= STDERR_FILENO || !has_known_layout(home))
        return -1;

    /* An address holds 108 bytes and a home's path can be longer, so this goes through the descriptor. */
    bool viewer = faccessat(home, "data/control", X_OK, 0) < 0 && errno == EACCES;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s/socket", home,
             viewer ? "viewers" : "data/control");

    /* The kernel accepts a connection even for a frozen process, which must not get a request to run later. */
    int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct header greeting;
    bool ready = limit_waits(connection, 1) && !connect(connection, (struct sockaddr *)&address, sizeof address) &&
                 send_all(connection, &(uint32_t){htonl(PROTOCOL_VERSION)}, sizeof(uint32_t)) &&
                 receive_all(connection, &greeting, sizeof greeting) && greeting.kind == READY;
    return ready && limit_waits(connection, 0) ? connection : -1;
}

static void print(int stream, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t count = write(stream, bytes, length);
        if (count >= 0) {
            bytes += count;
            length -= count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = stream, .events = POLLOUT}, 1, -1);
        } else if (errno == EPIPE || errno == ECONNRESET) {
            exit(BROKEN_PIPE);
        } else if (errno != EINTR) {
            fail("cannot write the output");
        }
    }
}

/* Copies the output as it comes, and exits with the command's status. Returns if the connection ends before that. */
static void relay(int connection)
{
    static char bytes[1 << 16];
    signal(SIGPIPE, SIG_IGN);
    for (struct header frame; receive_all(connection, &frame, sizeof frame);) {
        if (frame.kind == EXIT)
            exit(ntohl(frame.value));
        for (size_t left = ntohl(frame.value), count; left > 0; left -= count) {
            count = left < sizeof bytes ? left : sizeof bytes;
            if (!receive_all(connection, bytes, count))
                return;
            print(frame.kind == OUT ? STDOUT_FILENO : STDERR_FILENO, bytes, count);
        }
    }
}

int main(int count, char *words[])
{
    if (count < 2) {
        fputs("madrigal: this program is for bin/madrigal to run\n", stderr);
        return FAILED;
    }
    size_t size;
    const char *request = encode(&words[2], &size);
    int connection = request ? connect_to_instance() : -1;
    if (connection < 0)
        hand_over(words);

    /* If the instance refuses the request half way, its reason can still be read. */
    send_all(connection, request, size);
    relay(connection);
    hand_over((char *[]){NULL, words[1], "--explain-end", NULL});
}
