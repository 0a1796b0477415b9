/* Growing buffers, and the values of a recording as JSON. Included by recorder.c. */

enum { LONGEST_TEXT = 4096, LONGEST_GLANCE = 40 };

typedef struct { char *bytes; size_t length, room; } Buffer;

/* Values that are equal have equal bytes, as each JSON text is kept only once. */
typedef struct {
    enum { UNSET, INTEGER, HUGE_INTEGER, JSON, OBJECT } tag; /* A huge one is unsigned, from 2^63 up. */
    union { long long integer; const char *json; struct Object *object; };
} Value;

static void *resized(void *block, size_t size) {
    block = realloc(block, size ? size : 1);
    if (!block) _Exit(3);
    return block;
}

static void *zeroed(size_t count, size_t size) { return memset(resized(0, count * size), 0, count * size); }

/* Makes an array long enough to have an index. */
#define REACH(array, room, index) do { \
    if ((size_t)(index) >= (room)) { \
        size_t more = 2 * (size_t)(index) + 8; \
        (array) = resized(array, more * sizeof *(array)); \
        memset((array) + (room), 0, (more - (room)) * sizeof *(array)); \
        (room) = more; \
    } } while (0)

static void add(Buffer *to, const char *bytes, size_t length) {
    REACH(to->bytes, to->room, to->length + length);
    if (length) memcpy(to->bytes + to->length, bytes, length);
    to->length += length;
}

static void say(Buffer *to, const char *text) { add(to, text, strlen(text)); }

static void say_unsigned(Buffer *to, unsigned long long number) {
    char digits[24], *at = digits + sizeof digits;
    do *--at = '0' + number % 10; while (number /= 10);
    add(to, at, digits + sizeof digits - at);
}

static void say_number(Buffer *to, long long number) {
    if (number < 0) add(to, "-", 1);
    say_unsigned(to, number < 0 ? -(unsigned long long)number : (unsigned long long)number);
}

/* Goes before each item of a list. */
static Buffer *next(Buffer *list) {
    if (list->length && list->bytes[list->length - 1] != '[') add(list, ",", 1);
    return list;
}

/* Bytes stand for themselves, as the program sees them one by one. */
static void say_quoted(Buffer *to, const char *text, size_t length) {
    char escape[8];
    say(to, "\"");
    for (; length--; text++) {
        unsigned char byte = *text;
        if (byte >= ' ' && byte < 127 && byte != '"' && byte != '\\') add(to, text, 1);
        else add(to, escape, sprintf(escape, "\\u%04x", byte));
    }
    say(to, "\"");
}

/* A name from the source is UTF-8, and needs no escapes. */
static void say_name(Buffer *to, const char *name) {
    say(to, "\""), say(to, name), say(to, "\"");
}

static Value integer(long long number) { Value value = {INTEGER, {number}}; return value; }

static Value unsigned_integer(unsigned long long number) {
    Value value = {number >> 63 ? HUGE_INTEGER : INTEGER, {(long long)number}};
    return value;
}

static Value json(const char *text, size_t length) {
    static struct Text { struct Text *next; char bytes[]; } *kept[1 << 16];
    Value value = {JSON, {0}};
    unsigned hash = 2166136261u;
    struct Text *found;
    for (size_t at = 0; at < length; at++) hash = (hash ^ (unsigned char)text[at]) * 16777619u;
    struct Text **first = &kept[(hash ^ hash >> 16) & 0xffff];
    for (found = *first; found; found = found->next)
        if (!strncmp(found->bytes, text, length) && !found->bytes[length]) break;
    if (!found) {
        found = zeroed(1, sizeof *found + length + 1);
        memcpy(found->bytes, text, length);
        found->next = *first, *first = found;
    }
    value.json = found->bytes;
    return value;
}

static Value word(const char *text) { return json(text, strlen(text)); }

static Value quoted(const char *text, size_t length) {
    static Buffer buffer;
    buffer.length = 0;
    say_quoted(&buffer, text, length);
    return json(buffer.bytes, buffer.length);
}

static int same(Value one, Value other) { return one.tag == other.tag && one.integer == other.integer; }

static int all_same(const Value *some, const Value *others, size_t count) {
    while (count && same(*some++, *others++)) count--;
    return !count;
}
