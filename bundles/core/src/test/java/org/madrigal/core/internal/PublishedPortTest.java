package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.api.MadPort;
import org.madrigal.core.internal.loop.ThreadedScheduler;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;

class PublishedPortTest {
    private final Core core = new Core(new ThreadedScheduler());
    private final Bundle bundle = fake(Bundle.class, Map.of("getSymbolicName", () -> "user"));
    private Runnable onUnregister = () -> {};
    private PublishedPort published;

    @BeforeEach
    void publish() {
        ServiceRegistration<?> registration = fake(ServiceRegistration.class, Map.of("unregister", () -> {
            onUnregister.run();
            return null;
        }));
        core.addDriver(new FakeDriver());
        published = new PublishedPort(
                core, fake(BundleContext.class, Map.of("registerService", () -> registration)), "a", "fake:");
        core.settled().join();
    }

    @Test
    void aViewThatIsHandedOutAtTheLastMomentStillWorks() {
        List<Optional<LocalPort>> seen = new ArrayList<>();
        onUnregister = () -> seen.add(published.getService(bundle, null).local());

        published.close();

        assertThat(seen).singleElement().matches(Optional::isPresent);
    }

    @Test
    void givingBackAnOldViewLeavesTheBundlesNewOneAlive() {
        MadPort old = published.getService(bundle, null);
        MadPort renewed = published.getService(bundle, null);
        onUnregister = () -> published.ungetService(bundle, null, renewed);

        published.ungetService(bundle, null, old);
        var outstanding = renewed.send(Rig.request().within(Duration.ofMinutes(1)));
        published.close();

        assertThat(outstanding
                        .handle((answer, failure) -> ((MadException) failure).reason())
                        .join())
                .isEqualTo(MadException.Reason.PORT_DOWN);
    }

    private static <T> T fake(Class<T> type, Map<String, Supplier<?>> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getName().equals("hashCode")
                        ? 0
                        : answers.getOrDefault(method.getName(), () -> null).get()));
    }
}
