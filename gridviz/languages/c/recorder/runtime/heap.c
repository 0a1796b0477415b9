/* Reads the program's values, and turns the differences from the last reading into the changes of
   a recording. An object is known by its address and type. Included by recorder.c. */

enum { SMALL_ARRAY = 8, UNUSED_ARRAY = 128, MOST_KEYS_CHANGED = 8, BYTES_A_UNIT = 64, MOST_CELL_OBJECTS = 200000 };

typedef struct Object {
    const void *address;
    const gridviz_type *type; /* None for a block from malloc. */
    struct Object *next;
    long long number, chunk, reading;
    Value *values;            /* Of a map or a record, keys and items in turn. */
    size_t count, room;
    char *bytes;              /* If nothing in it leads elsewhere, a copy to compare quickly. */
    size_t size;
    size_t shown;             /* How many items of an oversized array are in use, if any. */
} Object;

/* How far the program indexes one axis of all its arrays that are so wide: in loops up to a
   constant, which may only be clearing it, and otherwise. */
typedef struct { long long width, axis, by_loops, by_data, has_zero; } Use;

static struct {
    Object *known[1 << 18];
    long long count, chunk, reading, pointers;
    long long size, work;     /* The items written, and those compared. */
    int site, is_renewing, is_glancing, in_key;
    Value *stack;             /* The parts of the values being read. */
    size_t top, room;
    Buffer objects, puts, removals, splices, edited, edits;
    Use uses[256];
    int use_count;
    long long min_side;       /* Of an oversized array, so many items are always shown. */
} heap = {.chunk = 1};

static Value read_value(const void *address, const gridviz_type *type);

/* Types */

const gridviz_type *gridviz_same(gridviz_type type) {
    static struct Kept { gridviz_type type; struct Kept *next; } *kept[256];
    struct Kept *found, **first = &kept[(type.size * 31 + type.kind) & 255];
    for (found = *first; found; found = found->next) {
        const gridviz_type *other = &found->type;
        if (other->kind == type.kind && other->size == type.size && other->item == type.item
            && other->list == type.list) return other;
    }
    found = zeroed(1, sizeof *found);
    found->type = type, found->next = *first, *first = found;
    return &found->type;
}

const gridviz_type *gridviz_scalar(int kind, size_t size) {
    return gridviz_same((gridviz_type){kind, size, 0, 0, 0, kind != GRIDVIZ_OPAQUE, kind != GRIDVIZ_OPAQUE});
}

const gridviz_type *gridviz_array(const gridviz_type *item, size_t size) {
    if (!item->kind || !item->size) return gridviz_scalar(GRIDVIZ_OPAQUE, 0);
    return gridviz_same((gridviz_type){GRIDVIZ_ARRAY, size, item, 0, 0, item->is_plain, item->is_trivial});
}

const gridviz_type *gridviz_pointer(const gridviz_type *item) {
    if (!item || !item->kind || !item->size) return gridviz_scalar(GRIDVIZ_OPAQUE, 0);
    return gridviz_same((gridviz_type){GRIDVIZ_POINTER, sizeof item, item, 0, 0, 1, 1});
}

const gridviz_type *gridviz_record(const char *name, size_t size, void (*list)(const void *)) {
    return gridviz_same((gridviz_type){GRIDVIZ_RECORD, size, 0, list, name, 1, 1});
}

static int is_number(const gridviz_type *type) { return type->kind && type->kind < GRIDVIZ_POINTER; }

/* Objects and blocks by address */

static Object **bucket(const void *address) {
    return &heap.known[(unsigned)((size_t)address / 4) * 2654435761u >> 14];
}

static Object *find(const void *address, const gridviz_type *type) {
    Object *object = *bucket(address);
    while (object && (object->address != address || object->type != type)) object = object->next;
    return object;
}

static Object *find_or_add(const void *address, const gridviz_type *type) {
    Object *object = find(address, type);
    if (!object) {
        object = zeroed(1, sizeof *object);
        object->address = address, object->type = type;
        object->next = *bucket(address), *bucket(address) = object;
    }
    return object;
}

/* The array that starts there with items of a size, or the record of that size, as last read. */
static Object *find_by_size(const void *address, size_t size, int is_array) {
    Object *found = 0;
    for (Object *each = *bucket(address); each; each = each->next) {
        const gridviz_type *type = each->type;
        if (each->address != address || !type || is_array != (type->kind == GRIDVIZ_ARRAY)) continue;
        if ((is_array ? type->item : type)->size == size && (!found || each->reading > found->reading))
            found = each;
    }
    return found;
}

static void *noted(void *block, size_t size) {
    if (block) find_or_add(block, 0)->size = size;
    return block;
}

void *gridviz_calloc(size_t count, size_t size) { return noted(calloc(count, size), count * size); }
void *gridviz_malloc(size_t size) { return gridviz_calloc(1, size); }
void *gridviz_realloc(void *block, size_t size) { return noted(realloc(noted(block, 0), size), size); }
void gridviz_free(void *block) { free(noted(block, 0)); }

/* The part of an array that is in use */

static Use *use_of(long long width, long long axis) {
    int at = 0;
    while (at < heap.use_count && (heap.uses[at].width != width || heap.uses[at].axis != axis)) at++;
    if (at == heap.use_count && at + 1 < (int)(sizeof heap.uses / sizeof *heap.uses))
        heap.uses[heap.use_count++] = (Use){width, axis};
    return &heap.uses[at];
}

static size_t in_use(long long length, long long width, int axis) {
    Use *use = use_of(width, axis);
    long long count = use->by_data ? use->by_data : use->by_loops;
    if (length <= (count ? SMALL_ARRAY : UNUSED_ARRAY) && (count || width < 0)) return length;
    long long fewest = heap.min_side + (heap.min_side && !use->has_zero); /* It counts from 1. */
    if (count < fewest) count = fewest;
    return count < length ? count : length;
}

/* Writing changes */

static void say_value(Buffer *to, Value value) {
    if (value.tag == INTEGER) say_number(to, value.integer);
    else if (value.tag == HUGE_INTEGER) say_unsigned(to, value.integer);
    else if (value.tag == JSON) say(to, value.json);
    else say(to, "{\"@\":"), say_number(to, value.object->number), say(to, "}");
}

static void say_values(Buffer *to, const Value *values, size_t count, size_t step) {
    say(next(to), "[");
    for (size_t at = 0; at < count; at += step) say_value(next(to), values[at]);
    say(to, "]");
    heap.size += count / step;
}

static Value reference(Object *object) { Value value = {OBJECT, {0}}; value.object = object; return value; }

static int is_keyed(const Object *object) { return object->type->kind >= GRIDVIZ_SET; }

static void say_site(Buffer *to) {
    if (heap.site < 0) say(next(to), "null");
    else say_number(next(to), heap.site);
}

static void note_edit(Object *object, const Value *key) {
    if (heap.site < 0 || heap.edits.length > 3000) return;
    say(next(&heap.edits), "["), say_site(&heap.edits);
    say_value(next(&heap.edits), reference(object));
    say_value(next(&heap.edits), key ? *key : word("null"));
    say(&heap.edits, "]");
}

static void describe(Object *object) {
    static const char *const kinds[] = {"list", "list", "deque", "set", "dict"};
    Buffer *to = &heap.objects;
    int kind = object->type->kind;
    const char *name = kind == GRIDVIZ_RECORD ? object->type->name : kinds[kind - GRIDVIZ_ARRAY];
    say(next(to), "["), say_number(to, object->number);
    say_name(next(to), name);
    if (is_keyed(object)) say_values(to, object->values, object->count, 2);
    else say(next(to), "null");
    say_values(to, object->values + is_keyed(object), object->count, 1 + is_keyed(object));
    say(to, "]");
    heap.size++;
    object->chunk = heap.chunk;
}

/* Brings into this chunk what was last read in an earlier one, and may be gone by now. */
static Value remembered(Value value) {
    if (value.tag == OBJECT && value.object->chunk != heap.chunk) {
        describe(value.object);
        for (size_t at = 0; at < value.object->count; at++) remembered(value.object->values[at]);
    }
    return value;
}

static void put(Buffer *to, Object *object, Value key, const Value *item) {
    say_site(to), say_number(next(to), object->number), say_value(next(to), key);
    if (item) say_value(next(to), *item);
    note_edit(object, &key);
    heap.size++;
}

/* Returns whether the items were only taken from the front and added or taken at the back. */
static int spliced(Object *object, const Value *now, size_t count) {
    size_t gone = 0, kept = 0, before = object->count;
    for (; gone < before; gone++) {
        kept = before - gone < count ? before - gone : count;
        if (all_same(object->values + gone, now, kept)) break;
    }
    if (gone == before) kept = 0;
    if (before == count && 2 * kept < count) return 0;
    Buffer *to = next(&heap.splices);
    say(to, "["), say_site(to), say_number(next(to), object->number);
    say_number(next(to), gone), say_number(next(to), before - gone - kept);
    say_values(to, now, 0, 1), say_values(to, now + kept, count - kept, 1);
    say(to, "]");
    note_edit(object, 0);
    return 1;
}

/* Returns whether only a few neighbouring keys changed. */
static int put_keys(Object *object, const Value *now, size_t count) {
    const Value *old = object->values;
    size_t first = 0, old_end = object->count, end = count, at, other;
    while (first < end && first < old_end && all_same(old + first, now + first, 2)) first += 2;
    while (end > first && old_end > first && all_same(old + old_end - 2, now + end - 2, 2))
        end -= 2, old_end -= 2;
    if (end - first > 2 * MOST_KEYS_CHANGED || old_end - first > 2 * MOST_KEYS_CHANGED) return 0;
    for (at = first; at < end; at += 2) {
        for (other = first; other < old_end && !all_same(old + other, now + at, 2); other += 2) {}
        if (other == old_end) put(&heap.puts, object, now[at], &now[at + 1]);
    }
    for (other = first; other < old_end; other += 2) {
        for (at = first; at < end && !same(old[other], now[at]); at += 2) {}
        if (at == end) put(&heap.removals, object, old[other], 0);
    }
    return 1;
}

/* Returns whether the changes could be told one by one. */
static int told_changes(Object *object, const Value *now, size_t count) {
    if (is_keyed(object)) return put_keys(object, now, count);
    if ((count != object->count || object->type->kind == GRIDVIZ_DEQUE) && spliced(object, now, count))
        return 1;
    for (size_t at = 0; at < count; at++)
        if (!same(object->values[at], now[at])) put(&heap.puts, object, integer(at), &now[at]);
    return 1;
}

static void update(Object *object, const Value *now, size_t count) {
    int is_known = object->chunk == heap.chunk;
    int differs = count != object->count || !all_same(object->values, now, count);
    if (is_known && !differs) return;
    int is_told = is_known && told_changes(object, now, count);
    if (count > object->room) object->values = resized(object->values, (object->room = 2 * count) * sizeof *now);
    if (count) memcpy(object->values, now, count * sizeof *now);
    object->count = count;
    if (is_told) return;
    int was_read = object->chunk != 0;
    describe(object);
    if (was_read && differs) {
        say_number(next(&heap.edited), object->number), say_site(&heap.edited);
        note_edit(object, 0);
    }
}

/* Reading values */

static void push(Value value) {
    REACH(heap.stack, heap.room, heap.top);
    heap.stack[heap.top++] = value;
    heap.work++;
}

void gridviz_item(const void *address, const gridviz_type *type) { push(read_value(address, type)); }

void gridviz_key(const void *address, const gridviz_type *type) {
    heap.in_key++, gridviz_item(address, type), heap.in_key--;
}

void gridviz_field(const char *name, const void *address, const gridviz_type *type) {
    static Buffer text;
    text.length = 0, say_name(&text, name);
    if (!heap.in_key) push(json(text.bytes, text.length));
    gridviz_item(address, type);
}

void gridviz_text(const char *text, size_t length) {
    size_t most = heap.is_glancing ? LONGEST_GLANCE : LONGEST_TEXT;
    push(quoted(text, length < most ? length : most));
}

static Object *listing; /* The one whose items are about to be handed over, if it has a number. */

void gridviz_span(const void *address, size_t count, const gridviz_type *item) {
    Object *object = listing;
    size_t size = count * item->size;
    listing = 0;
    heap.work += object && object->bytes ? size / BYTES_A_UNIT : 0;
    if (object && object->bytes && object->chunk == heap.chunk && object->size == size
        && !memcmp(object->bytes, address, size)) {
        push((Value){UNSET}); /* It stands for all the items as they were. */
        return;
    }
    long long pointers = heap.pointers;
    for (size_t at = 0; at < count; at++) gridviz_item((const char *)address + at * item->size, item);
    if (object && item->is_plain && pointers == heap.pointers)
        object->bytes = memcpy(resized(object->bytes, size), address, size), object->size = size;
    else if (object) free(object->bytes), object->bytes = 0;
}

static void list_parts(const void *address, const gridviz_type *type) {
    if (type->kind == GRIDVIZ_ARRAY) gridviz_span(address, type->size / type->item->size, type->item);
    else type->list(address);
}

static Value joined(size_t base) {
    static Buffer text;
    long long size = heap.size;
    text.length = 0;
    say_values(&text, heap.stack + base, heap.top - base, 1);
    heap.top = base, heap.size = size;
    return json(text.bytes, text.length);
}

static Value opaque(void) { return word("{\"?\":\"object\"}"); }

/* `axis` is negative unless it is an oversized array, or a row of one. */
static Value read_object(const void *address, const gridviz_type *type, long long width, int axis) {
    Object *object = heap.is_glancing ? find(address, type) : find_or_add(address, type);
    if (!object) return opaque();
    if (heap.is_glancing || object->reading == heap.reading) return reference(object);
    object->reading = heap.reading;
    if (!object->number || heap.is_renewing) object->number = ++heap.count, object->chunk = 0;
    size_t base = heap.top;
    const gridviz_type *item = type->item;
    if (axis >= 0) object->shown = 1 + in_use(type->size / item->size, width, axis);
    else if (heap.is_renewing) object->shown = 0;
    listing = is_keyed(object) ? 0 : object;
    if (axis >= 0 && item->kind == GRIDVIZ_ARRAY) {
        for (size_t at = 0; at + 1 < object->shown; at++)
            push(read_object((const char *)address + at * item->size, item, width, axis + 1));
    } else if (object->shown) gridviz_span(address, object->shown - 1, item);
    else list_parts(address, type);
    if (heap.top == base || heap.stack[base].tag != UNSET) update(object, heap.stack + base, heap.top - base);
    heap.top = base, listing = 0;
    return reference(object);
}

static Value read_oversized(const void *address, const gridviz_type *type) {
    const gridviz_type *row = type->item;
    if (type->kind != GRIDVIZ_ARRAY) return read_value(address, type);
    long long width = row->kind == GRIDVIZ_ARRAY ? (long long)(row->size / row->item->size)
                                                 : -(long long)(type->size / row->size);
    if (width > 0 && row->item->kind >= GRIDVIZ_ARRAY /* Each cell would be an object. */
        && in_use(type->size / row->size, width, 0) * in_use(width, width, 1) > MOST_CELL_OBJECTS)
        return word("{\"?\":\"list\"}");
    return read_object(address, type, width, 0);
}

/* A pointer is followed only into a block that is alive. Any other may be to an object that is
   read by way of its owner. */
static Value read_pointer(const char *target, const gridviz_type *item) {
    heap.pointers++;
    if (!target) return word("null");
    Object *block = find(target, 0);
    size_t size = block ? block->size : 0;
    /* Before an array of objects, `new` keeps their count. */
    if (!size && !item->is_plain && (block = find(target - sizeof size, 0)) && block->size > sizeof size)
        size = block->size - sizeof size;
    if (size >= item->size && !heap.in_key) {
        int is_single = size < 2 * item->size && item->kind > GRIDVIZ_ARRAY, was = heap.is_renewing;
        heap.is_renewing = 0;
        Value value = read_value(target, is_single ? item : gridviz_array(item, size - size % item->size));
        heap.is_renewing = was;
        return value;
    }
    Object *found = item->kind > GRIDVIZ_ARRAY ? find(target, item) : 0;
    if (!found) found = find_by_size(target, item->size, 1);
    if (!found || heap.in_key) return opaque();
    return heap.is_glancing ? reference(found) : remembered(reference(found));
}

static Value read_number(const void *address, const gridviz_type *type) {
    size_t size = type->size;
    char text[40];
    if (type->kind == GRIDVIZ_REAL) {
        double real = size == sizeof(float) ? *(const float *)address : *(const double *)address;
        if (real - real != 0) return opaque();
        sprintf(text, size == sizeof(float) ? "%.7g" : "%.15g", real);
        return word(strpbrk(text, ".e") ? text : strcat(text, ".0"));
    }
    long long number = size == 1 ? *(const signed char *)address : size == 2 ? *(const short *)address
        : size == 4 ? *(const int *)address : *(const long long *)address;
    if (type->kind == GRIDVIZ_BOOL) return word(number ? "true" : "false");
    if (type->kind == GRIDVIZ_CHAR && number >= ' ') return quoted(address, 1);
    return type->kind == GRIDVIZ_UNSIGNED ? unsigned_integer(number & ~0ULL >> (64 - 8 * size)) : integer(number);
}

static Value read_value(const void *address, const gridviz_type *type) {
    size_t base = heap.top;
    if (!type->kind) return opaque();
    if (is_number(type)) return read_number(address, type);
    if (type->kind == GRIDVIZ_POINTER) return read_pointer(*(const char *const *)address, type->item);
    if (type->kind >= GRIDVIZ_ARRAY && !heap.in_key) return read_object(address, type, 0, -1);
    listing = 0;
    list_parts(address, type);
    return type->kind == GRIDVIZ_TEXT ? heap.stack[--heap.top] : joined(base);
}
