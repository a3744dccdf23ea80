package org.madrigal.itests.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Outcome;

/** OpenSSH's client with a new key, and nothing of the user's own configuration. */
final class Ssh {
    private final DebianPackages openSsh = DebianPackages.fetch("openssh-client");
    private final Path folder;

    Ssh(Path folder) {
        this.folder = folder;
        Child.run(openSsh.command(folder, "ssh-keygen", "-t", "rsa", "-N", "", "-f", "key"))
                .successfulOutput();
    }

    /** The line of Karaf's keys.properties that lets this key in as a user. */
    String keyLine(String user, String roles) throws IOException {
        return user + " = " + Files.readString(folder.resolve("key.pub")).split(" ")[1] + "," + roles + "\n";
    }

    /** Runs a console line on the Karaf at a loopback port. */
    Outcome run(int port, String user, String line) {
        ProcessBuilder call = login(port, user, "-T");
        call.command().add(line);
        return Child.run(call);
    }

    /** A console on a terminal, to type into. */
    Child console(int port, String user) {
        return new Child(login(port, user, "-tt"));
    }

    private ProcessBuilder login(int port, String user, String terminal) {
        ProcessBuilder call = openSsh.command(folder, "ssh", "-F", "none", "-i", "key", "-p", Integer.toString(port));
        call.command().addAll(List.of("-oBatchMode=yes", "-oIdentitiesOnly=yes", "-oIdentityAgent=none"));
        call.command().addAll(List.of("-oStrictHostKeyChecking=accept-new", "-oUserKnownHostsFile=known_hosts"));
        call.command().addAll(List.of(terminal, user + "@127.0.0.1"));
        call.environment().put("TERM", "xterm");
        return call;
    }
}
