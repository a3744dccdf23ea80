package org.madrigal.itests.kernel.vhca;

/** How a virtual adapter differs from a plain one. The first four are in the order of their bits in vhca.h. */
public enum Trait {
    /** It has a QP0 and refuses every SMP, as a virtual function of mlx5 does. */
    REFUSES_SMPS,
    /** The kernel refuses an address without a GRH, and a packet without one does not reach the guest. */
    NEEDS_GRH,
    /** The GSI device of a port with several planes: it has the node's first port alone. */
    NO_QP0,
    /** libibverbs does not see it, so it has no events and no further queue pairs. */
    NO_VERBS,
    /** The SMI device of a port with several planes: it takes only SMPs, and its ports all show the first one's GUID. */
    PLANES
}
