package org.madrigal.driver.ibsim.internal;

import java.nio.charset.StandardCharsets;
import org.madrigal.api.driver.PortUri;

/**
 * What a port URI asks for.
 *
 * @param node a node's id or description; empty for ibsim's first
 * @param agents whether to be the one client on that node that receives requests
 */
record Settings(String socketName, String node, boolean agents) {
    /** The bytes left in a socket address after our suffix, and in a CONNECT message after its numbers. */
    private static final int LONGEST_SOCKET_NAME = 90;

    private static final int LONGEST_NODE = 51;

    static Settings of(PortUri uri) {
        uri.allowOnly("node", "agents");
        String agents = uri.option("agents").orElse("off");
        if (!agents.equals("on") && !agents.equals("off")) {
            throw new IllegalArgumentException("agents= takes on or off, not '" + agents + "'");
        }
        return new Settings(
                fitting("socket name", uri.path().isEmpty() ? "sim" : uri.path(), LONGEST_SOCKET_NAME),
                fitting("node name", uri.option("node").orElse(""), LONGEST_NODE),
                agents.equals("on"));
    }

    private static String fitting(String what, String text, int bytes) {
        if (text.getBytes(StandardCharsets.UTF_8).length > bytes) {
            throw new IllegalArgumentException(
                    "ibsim takes a " + what + " of up to " + bytes + " bytes, not '" + text + "'");
        }
        return text;
    }

    /** ibsim gives no reason for a refusal, so this lists those that could apply. */
    String refusal() {
        return this + " refused the connection: "
                + (node.isEmpty() ? "" : "it has no node '" + node + "', or ")
                + (agents ? "a subnet manager or other server is on the node already, or " : "")
                + "its ten places for clients are taken";
    }

    @Override
    public String toString() {
        return "ibsim '" + socketName + "'";
    }
}
