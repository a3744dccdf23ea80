package org.madrigal.driver.ibsim.internal;

import java.io.IOException;
import org.madrigal.api.driver.Device;
import org.madrigal.api.driver.DeviceAbsentException;
import org.madrigal.api.driver.DeviceHost;
import org.madrigal.api.driver.Driver;
import org.madrigal.api.driver.PortUri;
import org.osgi.service.component.annotations.Component;

/** Opens {@code ibsim:SOCKNAME?node=NAME&agents=on}. */
@Component
public final class IbsimDriver implements Driver {
    @Override
    public String scheme() {
        return "ibsim";
    }

    @Override
    public Device open(PortUri uri, DeviceHost host) throws IOException {
        Settings settings = Settings.of(uri);
        var connection = new Connection(settings);
        try {
            connection.attach();
            return new IbsimDevice(settings, connection, host);
        } catch (IOException e) {
            connection.close();
            // Every failure counts as an absent device, so that the core retries until ibsim is restarted.
            throw e instanceof DeviceAbsentException ? e : new DeviceAbsentException(settings + ": " + e.getMessage());
        }
    }
}
