package org.madrigal.launcher.internal.server;

import java.security.AccessController;
import java.security.Principal;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import javax.security.auth.Subject;
import org.apache.karaf.jaas.boot.principal.ClientPrincipal;
import org.apache.karaf.jaas.boot.principal.RolePrincipal;
import org.apache.karaf.jaas.boot.principal.UserPrincipal;

/**
 * The user at the other end of a control socket, as the kernel names them.
 *
 * @param admin whether they have every local role, and not just that of a viewer
 */
record Caller(String user, boolean admin) implements Principal {
    /** Whether this thread works for the home's owner or root, and not for a viewer or a remote login. */
    @SuppressWarnings("removal") // This is where Karaf 4.4 keeps the user.
    static boolean isLocalAdmin() {
        Subject subject = Subject.getSubject(AccessController.getContext());
        return subject != null && subject.getPrincipals(Caller.class).stream().anyMatch(Caller::admin);
    }

    /** Runs the work, and the threads that it starts, with this caller's roles. */
    <T> T run(PrivilegedExceptionAction<T> work) throws Exception {
        Subject subject = new Subject();
        subject.getPrincipals().add(this);
        subject.getPrincipals().add(new UserPrincipal(user));
        subject.getPrincipals().add(new ClientPrincipal("exec", "localhost"));
        for (String role : (admin ? System.getProperty("karaf.local.roles") : "viewer").split(",", -1)) {
            subject.getPrincipals().add(new RolePrincipal(role.strip()));
        }
        try {
            return Subject.doAs(subject, work);
        } catch (PrivilegedActionException e) {
            throw e.getException();
        }
    }

    @Override
    public String getName() {
        return user;
    }
}
