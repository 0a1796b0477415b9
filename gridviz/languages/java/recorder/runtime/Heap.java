package gridviz;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;

/** Turns the program's objects, and how they differ from the last reading, into a recording's changes. */
final class Heap {
    private static final int LONGEST_TEXT = 4096, LONGEST_GLANCE = 40, DEEPEST_KEY = 4, MOST_CELL_OBJECTS = 200000;
    private static final String[] KINDS = {"objects", "puts", "removals", "splices", "edited"};

    /** An object of the program's, as it was last read. */
    private static final class Known {
        final Object object;
        final int number;
        final String json;
        long chunk, reading;
        /** Numbers, and JSON for the rest. A map's or a record's keys and items come in turn. */
        Object[] values;
        /** Of an array of primitives, a copy to compare quickly. */
        Object copy;

        Known(Object object, int number) {
            this.object = object;
            this.number = number;
            json = "{\"@\":".concat(Integer.toString(number)).concat("}");
        }
    }

    /** The items written, and those compared. */
    long size, work;
    int count;
    /** That of the changes being read, if it is known. */
    Integer site;
    final StringBuilder edits = new StringBuilder();

    private long chunk = 1, reading;
    private Map<Object, Known> known = new IdentityHashMap<>(), earlier = known;
    private final ArrayDeque<Known> waiting = new ArrayDeque<>();
    private final Map<Class<?>, List<Field>> fields = new HashMap<>();
    private final StringBuilder objects = new StringBuilder(), puts = new StringBuilder(),
        removals = new StringBuilder(), splices = new StringBuilder(), edited = new StringBuilder();

    /** A new chunk describes everything anew, which also lets go of what is no longer in use. */
    void startReading(boolean opensChunk) {
        reading++;
        if (!opensChunk) return;
        chunk++;
        earlier = known;
        known = new IdentityHashMap<>();
        waiting.clear();
        for (StringBuilder changes : changes()) changes.setLength(0);
    }

    /** Reads all that the values since the start lead to, and adds the changes to a moment. */
    void finishReading(StringBuilder moment) {
        while (!waiting.isEmpty()) read(waiting.poll());
        earlier = known;
        StringBuilder[] changes = changes();
        for (int at = 0; at < changes.length; at++) {
            if (changes[at].length() == 0) continue;
            moment.append(",\"").append(KINDS[at]).append("\":[").append(changes[at]).append(']');
            changes[at].setLength(0);
        }
    }

    private StringBuilder[] changes() {
        return new StringBuilder[] {objects, puts, removals, splices, edited};
    }

    /** An object that is known is read again only if it `mayDiffer`. */
    Object value(Object value, boolean mayDiffer) {
        Object plain = plain(value, LONGEST_TEXT);
        if (plain != null) return plain;
        Known found = known.get(value);
        if (found == null) {
            found = earlier.get(value);
            known.put(value, found = found == null ? new Known(value, ++count) : found);
        }
        if (found.reading != reading && (mayDiffer || found.chunk != chunk)) {
            found.reading = reading;
            waiting.add(found);
        }
        return found.json;
    }

    /** Like `value`, but short, and it takes on no new object. */
    Object glance(Object value) {
        Object plain = plain(value, LONGEST_GLANCE);
        Known found = plain == null ? known.get(value) : null;
        return plain != null ? plain : found != null ? found.json : opaque(value);
    }

    /** Null for an object that has parts. */
    private Object plain(Object value, int longest) {
        if (value instanceof Integer) return value;
        if (value == null) return "null";
        if (value instanceof Boolean || value instanceof Long || value instanceof Short || value instanceof Byte) return value;
        if (value instanceof Double || value instanceof Float)
            return Double.isFinite(((Number) value).doubleValue()) ? value : opaque(value);
        if (value instanceof Character && (Character) value < ' ') return (int) (Character) value;
        if (value instanceof Character) return quoted(value.toString(), longest);
        if (value instanceof String || value instanceof StringBuilder) return quoted((CharSequence) value, longest);
        if (value instanceof Enum) return quoted(((Enum<?>) value).name(), longest);
        if (value instanceof Object[][] && hasTooManyObjects((Object[][]) value)) return "{\"?\":\"list\"}";
        boolean hasItems = value.getClass().isArray() || value instanceof Collection || value instanceof Map;
        return hasItems || !fieldsOf(value.getClass()).isEmpty() ? null : opaque(value);
    }

    /** Whether it is a vast grid whose cells are arrays. */
    private static boolean hasTooManyObjects(Object[][] grid) {
        if (grid.length == 0 || grid[0] == null || !grid[0].getClass().getComponentType().isArray()) return false;
        return (long) grid.length * grid[0].length > MOST_CELL_OBJECTS;
    }

    private static String opaque(Object value) {
        return "{\"?\":".concat(quoted(value.getClass().getSimpleName(), LONGEST_GLANCE)).concat("}");
    }

    static String quoted(CharSequence text, int longest) {
        StringBuilder json = new StringBuilder("\"");
        for (int at = 0; at < text.length() && at < longest; at++) {
            char c = text.charAt(at);
            if (c >= ' ' && c < 127 && c != '"' && c != '\\') json.append(c);
            else json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        }
        return json.append('"').toString();
    }

    static StringBuilder next(StringBuilder list) {
        return list.length() > 0 && list.charAt(list.length() - 1) != '[' ? list.append(',') : list;
    }

    /** Those of the program's own classes, and the library's public ones, as of a `Point`. */
    private List<Field> fieldsOf(Class<?> type) {
        List<Field> found = fields.get(type);
        if (found != null) return found;
        found = new ArrayList<>(type.getSuperclass() == null ? new ArrayList<Field>() : fieldsOf(type.getSuperclass()));
        boolean isOwn = type.getClassLoader() == Heap.class.getClassLoader();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            if (isOwn) field.setAccessible(true);
            if (isOwn || Modifier.isPublic(field.getModifiers() & type.getModifiers())) found.add(field);
        }
        fields.put(type, found);
        return found;
    }

    /** A key is spelled out, since it is known by its parts. */
    String key(Object value, int depth) {
        Object plain = plain(value, LONGEST_TEXT);
        if (plain != null || depth == DEEPEST_KEY) return (plain != null ? plain : opaque(value)).toString();
        StringBuilder json = new StringBuilder("[");
        for (Object part : partsOf(value)) next(json).append(key(part, depth + 1));
        return json.append(']').toString();
    }

    private Object[] partsOf(Object object) {
        if (object instanceof Object[]) return (Object[]) object;
        if (object instanceof Collection) return ((Collection<?>) object).toArray();
        if (object instanceof Map) return ((Map<?, ?>) object).keySet().toArray();
        List<Field> own = object.getClass().isArray() ? null : fieldsOf(object.getClass());
        Object[] parts = new Object[own == null ? Array.getLength(object) : own.size()];
        try {
            for (int at = 0; at < parts.length; at++) parts[at] = own == null ? Array.get(object, at) : own.get(at).get(object);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
        return parts;
    }

    private static boolean isList(Object object) {
        return object.getClass().isArray() || object instanceof Collection && !(object instanceof Set);
    }

    private void read(Known entry) {
        Object object = entry.object;
        if (object.getClass().isArray() && !(object instanceof Object[])) {
            int length = Array.getLength(object);
            work += 1 + length / 16;
            if (entry.chunk == chunk && Objects.deepEquals(entry.copy, object)) return;
            if (entry.copy == null) entry.copy = Array.newInstance(object.getClass().getComponentType(), length);
            System.arraycopy(object, 0, entry.copy, 0, length);
        }
        Object[] parts;
        try {
            parts = partsOf(object);
        } catch (ConcurrentModificationException error) { // A view of a list that has changed since.
            parts = new Object[0];
        }
        boolean isList = isList(object);
        Object[] items = object instanceof Map ? ((Map<?, ?>) object).values().toArray() : parts;
        Object[] values = new Object[isList ? parts.length : 2 * parts.length];
        for (int at = 0; at < parts.length; at++) {
            if (isList) {
                values[at] = value(parts[at], true);
                continue;
            }
            boolean isField = !(object instanceof Map || object instanceof Set);
            values[2 * at] = key(isField ? fieldsOf(object.getClass()).get(at).getName() : parts[at], 0);
            values[2 * at + 1] = object instanceof Set ? (Object) true : value(items[at], true);
        }
        work += 1 + values.length;
        update(entry, values, isList);
    }

    private void update(Known entry, Object[] now, boolean isList) {
        Object[] old = entry.values;
        boolean differs = !Arrays.equals(old, now);
        entry.values = now;
        if (entry.chunk != chunk) {
            describe(entry, isList);
            if (old == null || !differs) return;
            next(edited).append(entry.number).append(',').append(site);
            noteEdit(entry, null);
        } else if (differs && !isList) {
            putKeys(entry, old, now);
        } else if (differs && !((old.length != now.length || entry.object instanceof Queue) && spliced(entry, old, now))) {
            for (int at = 0; at < now.length; at++) if (!old[at].equals(now[at])) put(puts, entry, at, now[at]);
        }
    }

    private void describe(Known entry, boolean isList) {
        Object object = entry.object;
        String kind = object instanceof Deque ? "deque" : isList ? "list" : object instanceof Set ? "set"
            : object instanceof Map ? "dict" : object.getClass().getSimpleName();
        next(objects).append('[').append(entry.number).append(',').append(quoted(kind, LONGEST_GLANCE));
        if (isList) objects.append(",null");
        else list(objects, entry.values, 0, 2);
        list(objects, entry.values, isList ? 0 : 1, isList ? 1 : 2);
        objects.append(']');
        entry.chunk = chunk;
    }

    private void list(StringBuilder to, Object[] values, int from, int step) {
        to.append(",[");
        for (int at = from; at < values.length; at += step) next(to).append(values[at]);
        to.append(']');
        size += 1 + (values.length - from) / step;
    }

    private void put(StringBuilder to, Known entry, Object key, Object item) {
        next(to).append(site).append(',').append(entry.number).append(',').append(key);
        if (item != null) to.append(',').append(item);
        noteEdit(entry, key);
        size++;
    }

    private void noteEdit(Known entry, Object key) {
        if (site == null || edits.length() > 3000) return;
        next(edits).append('[').append(site).append(',').append(entry.json).append(',').append(key).append(']');
    }

    private void putKeys(Known entry, Object[] old, Object[] now) {
        Map<Object, Object> before = new LinkedHashMap<>();
        for (int at = 0; at < old.length; at += 2) before.put(old[at], old[at + 1]);
        for (int at = 0; at < now.length; at += 2)
            if (!now[at + 1].equals(before.remove(now[at]))) put(puts, entry, now[at], now[at + 1]);
        for (Object key : before.keySet()) put(removals, entry, key, null);
    }

    /** Tells it as items taken from the front, and taken or added at the back, if that is shorter. */
    private boolean spliced(Known entry, Object[] old, Object[] now) {
        int gone = 0, kept = 0;
        for (; gone < old.length; gone++) {
            int overlap = Math.min(old.length - gone, now.length);
            for (kept = 0; kept < overlap && old[gone + kept].equals(now[kept]); ) kept++;
            if (kept == overlap) break;
        }
        if (gone == old.length) kept = 0;
        if (old.length == now.length && 2 * kept < now.length) return false;
        next(splices).append('[').append(site).append(',').append(entry.number).append(',').append(gone);
        splices.append(',').append(old.length - gone - kept).append(",[]");
        list(splices, now, kept, 1);
        splices.append(']');
        noteEdit(entry, null);
        return true;
    }
}
