/* What an instrumented C or C++ program calls. It includes nothing, because the names that a header
   brings in, such as `map` or `y1`, could clash with the program's own. */
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ gridviz_size;

enum gridviz_kind {
    GRIDVIZ_OPAQUE,
    GRIDVIZ_SIGNED, GRIDVIZ_UNSIGNED, GRIDVIZ_BOOL, GRIDVIZ_CHAR, GRIDVIZ_REAL,
    GRIDVIZ_POINTER, GRIDVIZ_TEXT, GRIDVIZ_TUPLE,
    /* From here on they are objects, which have numbers. */
    GRIDVIZ_ARRAY, GRIDVIZ_LIST, GRIDVIZ_DEQUE, GRIDVIZ_SET, GRIDVIZ_MAP, GRIDVIZ_RECORD
};

enum { GRIDVIZ_ALIAS = 1, GRIDVIZ_UNSET = 2, GRIDVIZ_OVERSIZED = 4 };

/* Two types are the same if they are at the same address. */
typedef struct gridviz_type {
    int kind;
    gridviz_size size;
    const struct gridviz_type *item; /* Of an array or a pointer. */
    void (*list)(const void *);      /* Hands each part of a value to the functions below. */
    const char *name;
    int is_plain;                    /* Whether its bytes are all there is to it. */
    int is_trivial;                  /* Whether nothing constructs it, so that it starts as garbage. */
} gridviz_type;

const gridviz_type *gridviz_same(gridviz_type type);
const gridviz_type *gridviz_scalar(int kind, gridviz_size size);
const gridviz_type *gridviz_array(const gridviz_type *item, gridviz_size size);
const gridviz_type *gridviz_pointer(const gridviz_type *item);
const gridviz_type *gridviz_record(const char *name, gridviz_size size, void (*list)(const void *));

void gridviz_item(const void *address, const gridviz_type *type);
void gridviz_key(const void *address, const gridviz_type *type);
void gridviz_field(const char *name, const void *address, const gridviz_type *type);
void gridviz_span(const void *address, gridviz_size count, const gridviz_type *item);
void gridviz_text(const char *text, gridviz_size length);

/* The blocks that a pointer may safely be followed into. */
void *gridviz_malloc(gridviz_size size);
void *gridviz_calloc(gridviz_size count, gridviz_size size);
void *gridviz_realloc(void *block, gridviz_size size);
void gridviz_free(void *block);

void gridviz_start(void);
void gridviz_finish(void);
int gridviz_enter(int site);
void gridviz_entered(int site);
void gridviz_leave(int *site);
void gridviz_declare(int variable, int slot, const void *address, const gridviz_type *type, int traits);
void gridviz_keep(int slots);
int gridviz_begin(int site);
int gridviz_test(int site, int outcome);
void gridviz_tick(int site);
int gridviz_bound(int subscript, long long index, long long length);
long long gridviz_index(int subscript, long long index, long long length, long long width, int axis, int tells_size);

extern int gridviz_is_probing;
int gridviz_saw_value(int probe, const void *address, const gridviz_type *type);
int gridviz_saw_object(int probe, const void *address, gridviz_size size, int is_array);

#ifdef __cplusplus
}
#endif

static void gridviz_globals(void); /* The instrumenter puts it at the end of the program. */

#define gridviz_frame(site) \
    int gridviz_here __attribute__((cleanup(gridviz_leave))) = gridviz_enter(site)
#define gridviz_length(array) ((long long)(sizeof(array[0]) ? sizeof(array) / sizeof(array[0]) : 0))
#define gridviz_saw_array(probe, array) \
    (!gridviz_is_probing || gridviz_saw_object(probe, array, sizeof(array[0]), 1))

#ifndef __cplusplus
#define gridviz_kind_of(value) _Generic((value), \
    _Bool: GRIDVIZ_BOOL, char: GRIDVIZ_CHAR, float: GRIDVIZ_REAL, double: GRIDVIZ_REAL, \
    signed char: GRIDVIZ_SIGNED, short: GRIDVIZ_SIGNED, int: GRIDVIZ_SIGNED, \
    long: GRIDVIZ_SIGNED, long long: GRIDVIZ_SIGNED, \
    unsigned char: GRIDVIZ_UNSIGNED, unsigned short: GRIDVIZ_UNSIGNED, unsigned: GRIDVIZ_UNSIGNED, \
    unsigned long: GRIDVIZ_UNSIGNED, unsigned long long: GRIDVIZ_UNSIGNED, default: GRIDVIZ_OPAQUE)
#define gridviz_type_of(value) gridviz_scalar(gridviz_kind_of(value), sizeof(value))
#define gridviz_got(probe, value) ({ \
    __auto_type gridviz_value = ((void)0, value); \
    if (gridviz_is_probing) gridviz_saw_value(probe, &gridviz_value, gridviz_type_of(gridviz_value)); \
    gridviz_value; })
#define gridviz_saw(probe, value) (!gridviz_is_probing || (gridviz_got(probe, value), 1))
#define gridviz_saw_record(probe, record) \
    (!gridviz_is_probing || gridviz_saw_object(probe, &record, sizeof(record), 0))
#define gridviz_check(subscript, owner, index) \
    (__builtin_types_compatible_p(__typeof__(owner), __typeof__(&owner[0])) \
     || gridviz_bound(subscript, index, gridviz_length(owner)))
#endif
