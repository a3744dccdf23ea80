package org.madrigal.driver.verbs.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceAbsentException;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.PortUri;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.api.internal.hardware.Adapters;
import org.madrigal.driver.verbs.internal.host.ChosenPorts;
import org.madrigal.driver.verbs.internal.host.Sysfs;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Opens {@code verbs:}, {@code verbs:DEVICE} and {@code verbs:DEVICE/PORT}. */
@Component
public final class VerbsDriver implements Driver, Adapters {
    private final Sysfs sysfs = new Sysfs(Path.of("/sys"));
    private final ChosenPorts chosen;

    @Activate
    public VerbsDriver(BundleContext context) {
        String data = Objects.requireNonNull(context.getProperty("karaf.data"), "karaf.data is not set");
        chosen = new ChosenPorts(ChosenPorts.fileIn(Path.of(data)));
    }

    /** For use with no container. A port stays chosen for as long as this driver lives. */
    public VerbsDriver() {
        chosen = new ChosenPorts(null);
    }

    @Override
    public String scheme() {
        return "verbs";
    }

    @Override
    public Device open(PortUri uri, DeviceHost host) throws IOException {
        uri.allowOnly();
        try {
            return new VerbsDevice(chosen.select(uri.path(), sysfs), sysfs, host);
        } catch (IOException e) {
            // The core retries an absent device. A missing module, library or permission can also be mended meanwhile.
            throw new DeviceAbsentException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public List<Adapter> list(Consumer<String> skipped) throws IOException {
        return sysfs.adapters(skipped);
    }
}
