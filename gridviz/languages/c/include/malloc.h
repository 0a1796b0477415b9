/* The judge has this header, and a Mac does not. */
#include <stdlib.h>
