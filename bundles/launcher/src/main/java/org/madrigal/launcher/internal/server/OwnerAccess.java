package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The socket on which the instance's own user and root are admins. */
@Component(
        immediate = true,
        service = {})
public final class OwnerAccess {
    private final UserPrincipal owner = Files.getOwner(Path.of("/proc/self"));
    private final ControlSocket socket;

    @Activate
    public OwnerAccess(@Reference Requests requests) throws IOException {
        socket = new ControlSocket(Settings.SOCKET, this::admit, requests);
    }

    @Deactivate
    void close() throws IOException {
        socket.close();
    }

    /** The socket's folder keeps others out too, but a chmod -R must not make them admins. */
    private Caller admit(UserPrincipal peer) throws Failure {
        if (!peer.equals(owner) && !peer.getName().equals("root")) {
            throw new Failure("only root and the user " + owner.getName() + " may use this instance's "
                    + Settings.SOCKET + ", whose folder should have mode 700");
        }
        return new Caller(peer.getName(), true);
    }
}
