package org.madrigal.itests.web;

/**
 * Two spines and 24 leaves, such as {@code leaf-07}. Each leaf has 32 hosts on its first ports, such as
 * {@code rack07-gpu32.cluster.example HCA-1}, and an uplink to each spine on the next two.
 */
final class WideTopology {
    static final int HOSTS_OF_A_LEAF = 32;
    static final int SPINES = 2;
    private static final int LEAVES = 24;

    private WideTopology() {}

    static String host(int leaf, int port) {
        return "rack%02d-gpu%02d.cluster.example HCA-1".formatted(leaf, port);
    }

    /** As an ibsim net file. The first node is the local one. */
    static String text() {
        var text = new StringBuilder();
        for (int leaf = 1; leaf <= LEAVES; leaf++) {
            for (int port = 1; port <= HOSTS_OF_A_LEAF; port++) {
                text.append("Hca 1 \"%s\"\n[1] \"leaf-%02d\"[%d]\n\n".formatted(host(leaf, port), leaf, port));
            }
            text.append("Switch %d \"leaf-%02d\"\n".formatted(HOSTS_OF_A_LEAF + SPINES, leaf));
            for (int port = 1; port <= HOSTS_OF_A_LEAF; port++) {
                text.append("[%d] \"%s\"[1]\n".formatted(port, host(leaf, port)));
            }
            for (int spine = 1; spine <= SPINES; spine++) {
                text.append("[%d] \"spine-%d\"[%d]\n".formatted(HOSTS_OF_A_LEAF + spine, spine, leaf));
            }
            text.append("\n");
        }
        for (int spine = 1; spine <= SPINES; spine++) {
            text.append("Switch %d \"spine-%d\"\n".formatted(LEAVES, spine));
            for (int leaf = 1; leaf <= LEAVES; leaf++) {
                text.append("[%d] \"leaf-%02d\"[%d]\n".formatted(leaf, leaf, HOSTS_OF_A_LEAF + spine));
            }
            text.append("\n");
        }
        return text.toString();
    }
}
