package org.madrigal.http.internal;

import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Refuses requests that call this server by a stranger's name. Otherwise any site open in a local browser could point
 * its own name at loopback and read the fabric. The port is free, so that SSH tunnels work.
 */
final class HostCheck extends Handler.Wrapper {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1]");
    private static final String REFUSAL =
            "Call this server localhost, or add the name to hostNames in etc/" + HttpConfig.PID + ".cfg";

    private final List<String> names;

    HostCheck(List<String> names) {
        this.names = names;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String host = Request.getServerName(request);
        if (LOOPBACK.matcher(host).matches() || names.stream().anyMatch(host::equalsIgnoreCase)) {
            return super.handle(request, response, callback);
        }
        Response.writeError(request, response, callback, HttpStatus.MISDIRECTED_REQUEST_421, REFUSAL);
        return true;
    }
}
