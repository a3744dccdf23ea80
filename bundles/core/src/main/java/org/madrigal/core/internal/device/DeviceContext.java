package org.madrigal.core.internal.device;

import java.util.List;
import java.util.function.Supplier;
import org.madrigal.api.agent.Snooper;
import org.madrigal.core.internal.hosting.Observer;
import org.madrigal.core.internal.hosting.Owner;
import org.madrigal.core.internal.loop.Loop;

/**
 * What the stages of one opening of a device share.
 *
 * @param coreOwner sends what the core says itself, such as status 0x000C
 */
public record DeviceContext(
        String uri,
        Loop loop,
        Supplier<PortSettings> settings,
        List<Observer<Snooper>> snoopers,
        DeclaredKeys keys,
        Owner coreOwner,
        HoldQueue held,
        ReadyList ready) {}
