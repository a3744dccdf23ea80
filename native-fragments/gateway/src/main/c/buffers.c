/* Finds the parts of a buffer. The real libibumad would assume the short header, having opened no device itself. */
#include "umad.h"

EXPORT size_t umad_size(void)
{
    return sizeof(struct ib_user_mad);
}

EXPORT void *umad_get_mad(struct ib_user_mad *umad)
{
    return umad->data;
}

EXPORT int umad_set_pkey(struct ib_user_mad *umad, int index)
{
    umad->addr.pkey_index = index;
    return 0;
}

EXPORT int umad_get_pkey(struct ib_user_mad *umad)
{
    return umad->addr.pkey_index;
}
