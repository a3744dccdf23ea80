package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The socket on which the members of a group are viewers. With no group, or on any failure, there is no socket. */
@Component(configurationPid = ViewerAccess.PID, immediate = true)
@Designate(ocd = ViewerAccess.Config.class)
public final class ViewerAccess implements ProblemSource {
    static final String PID = "org.madrigal.launcher";

    private static final Logger LOG = LoggerFactory.getLogger(ViewerAccess.class);

    private final ViewerFolder folder = new ViewerFolder(Path.of("").toAbsolutePath());
    private @Nullable ControlSocket socket;
    private volatile List<InstanceProblem> problems = List.of();

    @ObjectClassDefinition(name = "Madrigal launcher")
    @interface Config {
        @AttributeDefinition(
                description = "The Unix group, by name or number, whose members may run commands as viewer")
        String viewerGroup() default "";
    }

    @Activate
    public ViewerAccess(@Reference Requests requests, Config config) throws IOException {
        String name = config.viewerGroup().strip();
        folder.delete();
        if (name.isEmpty()) {
            return;
        }
        try {
            GroupPrincipal group =
                    FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByGroupName(name);
            folder.create();
            socket = new ControlSocket(Settings.VIEWER_SOCKET, peer -> admit(peer, group), requests);
            folder.openTo(group);
        } catch (UserPrincipalNotFoundException e) {
            fail("there is no group \"" + name + "\"");
        } catch (IOException e) {
            fail("cannot let in the group " + name + ", of which the instance's user must be a member too: "
                    + e.getMessage());
        }
    }

    /** The folder stays, so that a viewer is told that the instance is stopped, and not to join the group. */
    @Deactivate
    void close() throws IOException {
        if (socket != null) {
            socket.close();
        }
    }

    @Override
    public List<InstanceProblem> problems() {
        return problems;
    }

    /** Peer credentials hold no supplementary groups. The kernel has checked those, if the folder is as it was made. */
    private Caller admit(UserPrincipal peer, GroupPrincipal group) throws IOException, Failure {
        if (!folder.isOpenOnlyTo(group)) {
            throw new Failure("viewers are refused, since the permissions of " + folder
                    + " have been changed: restart the instance");
        }
        return new Caller(peer.getName(), false);
    }

    private void fail(String reason) throws IOException {
        close();
        folder.delete();
        String file = Path.of(System.getProperty("karaf.etc"), PID + ".cfg").toString();
        String cause = Failure.printable("viewerGroup lets nobody in: " + reason);
        LOG.error("{}: {}", file, cause);
        problems = List.of(new InstanceProblem(InstanceProblem.Kind.BAD_SETTING, PID, file, cause));
    }
}
