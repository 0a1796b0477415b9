/* The bounds check lets an address lie just past an array, so it misses a value that scanf or cin
   stores there. `gridviz_into` stands for an item, and first loads it if it is in that place. */
#ifdef __cplusplus
template <class T> void gridviz_load(int, T) {}
#else
static void gridviz_load(int first, ...) { (void)first; }
#endif

#define gridviz_into(array, item) \
    (*((const char *)&item == (const char *)&array + sizeof array ? gridviz_load(0, item) : (void)0, &item))
