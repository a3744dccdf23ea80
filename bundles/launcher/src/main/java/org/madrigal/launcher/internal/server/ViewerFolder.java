package org.madrigal.launcher.internal.server;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;
import org.madrigal.launcher.internal.control.Settings;

/** The folder of the viewers' socket, which only the owner and one group can enter. */
final class ViewerFolder {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> GROUP_ENTERS = PosixFilePermissions.fromString("rwx--x---");

    private final Path home;
    private final Path socket;
    private final Path folder;

    ViewerFolder(Path home) {
        this.home = home;
        socket = home.resolve(Settings.VIEWER_SOCKET);
        folder = home.resolve(Settings.VIEWER_FOLDER);
    }

    void create() throws IOException {
        Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    }

    void delete() throws IOException {
        Files.deleteIfExists(socket);
        Files.deleteIfExists(folder);
    }

    /** Call it once the socket is there. */
    void openTo(GroupPrincipal group) throws IOException {
        give(socket, group, PosixFilePermissions.fromString("rw-rw----"));
        give(folder, group, GROUP_ENTERS);
        openPrivateHome();
    }

    boolean isOpenOnlyTo(GroupPrincipal group) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
        return attributes.group().equals(group) && attributes.permissions().equals(GROUP_ENTERS);
    }

    /** Lets others pass through a home that only its owner could enter, after closing all else in it, such as etc/. */
    private void openPrivateHome() throws IOException {
        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(home);
        if (mode.contains(GROUP_EXECUTE) || mode.contains(OTHERS_EXECUTE)) {
            return;
        }
        try (Stream<Path> entries = Files.list(home)) {
            for (Path entry : entries.toList()) {
                if (!entry.equals(folder) && !Files.isSymbolicLink(entry)) {
                    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(entry);
                    permissions.retainAll(OWNER_ONLY);
                    Files.setPosixFilePermissions(entry, permissions);
                }
            }
        }
        mode.addAll(Set.of(GROUP_EXECUTE, OTHERS_EXECUTE));
        Files.setPosixFilePermissions(home, mode);
    }

    private static void give(Path path, GroupPrincipal group, Set<PosixFilePermission> permissions) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        view.setGroup(group);
        view.setPermissions(permissions);
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
