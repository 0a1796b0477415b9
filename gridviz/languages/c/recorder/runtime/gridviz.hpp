/* Describes C++ types to the recorder. A container is known by what it can do, not by its name. */

void *operator new(gridviz_size size) { return gridviz_malloc(size ? size : 1); }
void *operator new[](gridviz_size size) { return gridviz_malloc(size ? size : 1); }
void operator delete(void *block) noexcept { gridviz_free(block); }
void operator delete[](void *block) noexcept { gridviz_free(block); }
void operator delete(void *block, gridviz_size) noexcept { gridviz_free(block); }
void operator delete[](void *block, gridviz_size) noexcept { gridviz_free(block); }

namespace gridviz {

typedef const gridviz_type *Type;

/* Of the overloads that fit a type, the one with the highest rank is taken. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<9> Best;
template <bool> struct If {};
template <> struct If<true> { typedef Type Then; };
template <class T> struct IfEnum : If<__is_enum(T)> {};

template <class T> Type type_of();
template <class T> void item(const T &value) { gridviz_item(&value, type_of<T>()); }
template <class T> void key(const T &value) { gridviz_key(&value, type_of<T>()); }
template <class T> void field(const char *name, const T &value) {
    gridviz_field(name, &value, type_of<T>());
}

template <class T> Type made(int kind, void (*list)(const void *), const char *name = "") {
    gridviz_type type = {kind, sizeof(T), 0, list, name, __is_trivially_copyable(T), __is_trivial(T)};
    return gridviz_same(type);
}

#define GRIDVIZ_SCALAR(T, kind) \
    inline Type describe(const T *, Best) { return gridviz_scalar(kind, sizeof(T)); }
#define GRIDVIZ_INTEGER(T) GRIDVIZ_SCALAR(signed T, GRIDVIZ_SIGNED) GRIDVIZ_SCALAR(unsigned T, GRIDVIZ_UNSIGNED)
GRIDVIZ_SCALAR(bool, GRIDVIZ_BOOL)
GRIDVIZ_SCALAR(char, GRIDVIZ_CHAR)
GRIDVIZ_SCALAR(float, GRIDVIZ_REAL)
GRIDVIZ_SCALAR(double, GRIDVIZ_REAL)
GRIDVIZ_INTEGER(char)
GRIDVIZ_INTEGER(short)
GRIDVIZ_INTEGER(int)
GRIDVIZ_INTEGER(long)
GRIDVIZ_INTEGER(long long)

inline Type describe(const void *, Rank<0>) { return gridviz_scalar(GRIDVIZ_OPAQUE, 0); }

template <class T> typename IfEnum<T>::Then describe(const T *, Best) {
    return gridviz_scalar((__underlying_type(T))-1 < 0 ? GRIDVIZ_SIGNED : GRIDVIZ_UNSIGNED, sizeof(T));
}

template <class T, gridviz_size N> Type describe(const T (*)[N], Best) {
    return gridviz_array(type_of<T>(), sizeof(T[N]));
}

template <class T> auto describe(T *const *, Best) -> decltype(void(sizeof(T[1])), Type()) {
    return gridviz_pointer(type_of<T>());
}

template <class T> void list_fields(const void *self) { ((const T *)self)->gridviz_fields(); }
template <class T> auto describe(const T *self, Rank<8>) -> decltype(self->gridviz_fields(), Type()) {
    return made<T>(GRIDVIZ_RECORD, list_fields<T>, T::gridviz_name());
}

template <class T> void list_text(const void *self) {
    gridviz_text(((const T *)self)->c_str(), ((const T *)self)->size());
}
template <class T>
auto describe(const T *self, Rank<7>) -> decltype(gridviz_text(self->c_str(), self->size()), Type()) {
    return made<T>(GRIDVIZ_TEXT, list_text<T>);
}

/* A queue or a stack keeps its container to itself and to what derives from it. */
template <class T> struct Adaptor : T {
    static void list(const void *self) {
        type_of<typename T::container_type>()->list(&(((const T *)self)->*&Adaptor::c));
    }
};
template <class T, class Inner = typename T::container_type> Type describe(const T *, Rank<6>) {
    return made<T>(type_of<Inner>()->kind, Adaptor<T>::list);
}

template <class T> void list_map(const void *self) {
    for (const auto &entry : *(const T *)self) gridviz::key(entry.first), gridviz::item(entry.second);
}
template <class T, class = typename T::mapped_type> Type describe(const T *, Rank<5>) {
    return made<T>(GRIDVIZ_MAP, list_map<T>);
}

template <class T> void list_set(const void *self) {
    for (const auto &member : *(const T *)self) gridviz::key(member), gridviz::item(true);
}
template <class T, class = typename T::key_type> Type describe(const T *, Rank<4>) {
    return made<T>(GRIDVIZ_SET, list_set<T>);
}

template <class T> void list_span(const void *self) {
    gridviz_span(((const T *)self)->data(), ((const T *)self)->size(), type_of<typename T::value_type>());
}
template <class T> auto describe(const T *self, Rank<3>) -> decltype(void(*self->data()), Type()) {
    return made<T>(GRIDVIZ_LIST, list_span<T>);
}

template <class T> void list_items(const void *self) {
    for (auto at = ((const T *)self)->begin(), end = ((const T *)self)->end(); at != end; ++at)
        gridviz::item<typename T::value_type>(*at);
}
template <class T> auto sequence(T *self, Best) -> decltype(self->pop_front(), 0) { return GRIDVIZ_DEQUE; }
inline int sequence(void *, Rank<0>) { return GRIDVIZ_LIST; }
template <class T> auto describe(const T *self, Rank<2>) -> decltype(void(self->begin()), Type()) {
    return made<T>(sequence((T *)0, Best()), list_items<T>);
}

template <class T> void list_pair(const void *self) {
    gridviz::item(((const T *)self)->first), gridviz::item(((const T *)self)->second);
}
template <class T, class = typename T::second_type> Type describe(const T *, Rank<2>) {
    return made<T>(GRIDVIZ_TUPLE, list_pair<T>);
}

/* With a template of this name in sight, `get<N>(tuple)` finds the library's. */
template <int> void get();
template <class T, int N> struct Tuple {
    static void list(const void *self) {
        Tuple<T, N - 1>::list(self), gridviz::item(get<N - 1>(*(const T *)self));
    }
};
template <class T> struct Tuple<T, 0> { static void list(const void *) {} };
template <template <class...> class T, class... Parts>
auto describe(const T<Parts...> *self, Rank<1>) -> decltype(void(get<0>(*self)), Type()) {
    return made<T<Parts...>>(GRIDVIZ_TUPLE, Tuple<T<Parts...>, sizeof...(Parts)>::list);
}

template <class T> Type type_of() {
    static Type type = gridviz::describe((const T *)0, Best());
    return type;
}
template <class T> Type type_of(const T &) { return type_of<T>(); }

template <class T> auto saw(int probe, const T &bit, Best) -> decltype(void(T(bit).flip()), void(bool(bit)), 1) {
    bool value = bit; /* An item of a vector<bool> is a stand-in. */
    return gridviz_saw_value(probe, &value, type_of<bool>());
}
template <class T> int saw(int probe, const T &value, Rank<0>) {
    return gridviz_saw_value(probe, &value, type_of<T>());
}

template <class T> T got(int probe, T &&value) {
    if (gridviz_is_probing) gridviz::saw(probe, value, Best());
    return static_cast<T &&>(value);
}

template <class T, class Key, class = typename T::key_type>
int check(int, const T &, const Key &, Best) { return 1; }
template <class T, gridviz_size N, class Key>
int check(int subscript, const T (&)[N], const Key &index, Best) {
    return gridviz_bound(subscript, index, N);
}
template <class T, class Key>
auto check(int subscript, const T &owner, const Key &index, Rank<1>) -> decltype(void(owner.size()), 1) {
    /* A string has its terminator too. */
    return gridviz_bound(subscript, index, owner.size() + (type_of<T>()->kind == GRIDVIZ_TEXT));
}
template <class T, class Key> int check(int, const T &, const Key &, Rank<0>) { return 1; }

}

#define gridviz_type_of(value) gridviz::type_of(value)
#define gridviz_got(probe, value) gridviz::got(probe, value)
#define gridviz_saw(probe, value) (!gridviz_is_probing || gridviz::saw(probe, value, gridviz::Best()))
#define gridviz_check(subscript, owner, index) gridviz::check(subscript, owner, index, gridviz::Best())
