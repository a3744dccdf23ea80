package org.madrigal.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.security.Constraint;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.security.jaas.JAASLoginService;
import org.eclipse.jetty.server.Handler;

/** Chooses the check that every request must pass: a login, or else the Host header. */
final class AccessControl {
    private static final String KARAF_REALM = "karaf";
    private static final String KARAF_ROLE = "org.apache.karaf.jaas.boot.principal.RolePrincipal";

    private AccessControl() {}

    static Handler.Singleton choose(
            InetAddress address, boolean loginOnLoopback, List<String> roles, List<String> hostNames) {
        return address.isLoopbackAddress() && !loginOnLoopback ? new HostCheck(hostNames) : login(roles);
    }

    /** Why the login does not protect a server on this address, if it does not. */
    static Optional<String> exposure(InetAddress address, boolean tls) {
        return address.isLoopbackAddress() || tls
                ? Optional.empty()
                : Optional.of("host " + address.getHostAddress() + " is beyond loopback and tlsCertificate is not set,"
                        + " so passwords and the fabric's data cross the network in the clear");
    }

    private static Handler.Singleton login(List<String> roles) {
        var users = new JAASLoginService("Madrigal");
        users.setLoginModuleName(KARAF_REALM);
        users.setRoleClassNames(new String[] {KARAF_ROLE});
        var basic = new BasicAuthenticator();
        basic.setCharset(UTF_8);

        var access = new SecurityHandler.PathMapped();
        access.setLoginService(users);
        access.setAuthenticator(basic);
        // To Jetty an empty list of roles is no constraint at all.
        access.put("/*", roles.isEmpty() ? Constraint.FORBIDDEN : Constraint.from(roles.toArray(String[]::new)));
        return access;
    }
}
