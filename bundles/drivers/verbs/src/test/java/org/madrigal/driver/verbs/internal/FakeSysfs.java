package org.madrigal.driver.verbs.internal;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.madrigal.driver.verbs.internal.host.Sysfs;

/** A sysfs tree with the files and formats of Linux's drivers/infiniband/core/sysfs.c. */
record FakeSysfs(Path root) {
    Sysfs sysfs() {
        return new Sysfs(root);
    }

    /** Adds an active InfiniBand port, such as {@code mlx5_0/1}, whose GUID ends in this number. */
    FakeSysfs port(String name, int guid) {
        String device = name.split("/")[0];
        String guidText = "0002:c903:0000:%04x".formatted(guid);
        return set(device, "node_type", "1: CA")
                .set(device, "node_guid", guidText)
                .set(device, "sys_image_guid", guidText)
                .set(device, "node_desc", "host HCA-1")
                .set(name, "state", "4: ACTIVE")
                .set(name, "phys_state", "5: LinkUp")
                .set(name, "rate", "400 Gb/sec (4X NDR)")
                .set(name, "lid", "0x1c")
                .set(name, "lid_mask_count", "0")
                .set(name, "sm_lid", "0x1")
                .set(name, "sm_sl", "0")
                .set(name, "cap_mask", "0xa751e848")
                .set(name, "link_layer", "InfiniBand")
                .set(name, "gids/0", "fe80:0000:0000:0000:" + guidText)
                .set(name, "pkeys/0", "0xffff");
    }

    /** Writes a file of a device or port, in one step. */
    FakeSysfs set(String owner, String file, String value) {
        try {
            Path path = folder(owner).resolve(file);
            Files.createDirectories(path.getParent());
            Files.move(Files.writeString(root.resolve("next"), value + "\n"), path, ATOMIC_MOVE);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a file fail when it is read. */
    FakeSysfs broken(String owner, String file) throws IOException {
        Files.delete(folder(owner).resolve(file));
        Files.createDirectory(folder(owner).resolve(file));
        return this;
    }

    Path folder(String owner) {
        return root.resolve("class/infiniband").resolve(owner.replace("/", "/ports/"));
    }
}
