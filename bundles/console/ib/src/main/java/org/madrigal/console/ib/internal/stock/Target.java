package org.madrigal.console.ib.internal.stock;

import org.madrigal.console.CommandFailure;
import org.madrigal.wire.Address;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MixedRoute;

/**
 * What an address argument stands for.
 *
 * @param serviceLevel what the subnet administrator gave for the path, else 0
 */
public record Target(Destination destination, int serviceLevel) {
    public Target(Destination destination) {
        this(destination, 0);
    }

    /** Its QP1, which only a LID reaches. */
    public Address gsi() {
        if (destination instanceof Lid lid) {
            return Address.gsi(lid).withServiceLevel(serviceLevel);
        }
        throw new CommandFailure("only subnet management can follow a directed route: give a LID, or a GUID with -G");
    }

    /** As the stock tools print it. */
    @Override
    public String toString() {
        if (destination instanceof MixedRoute mixed) {
            return "Lid " + mixed.start()
                    + (mixed.route().hops() == 0 ? "" : " " + path(mixed.returnTo(), mixed.route()));
        }
        return destination instanceof DirectedRoute route ? path(Lid.PERMISSIVE, route) : "Lid " + destination;
    }

    private static String path(Lid returnTo, DirectedRoute route) {
        return "DR path slid " + returnTo + "; dlid " + Lid.PERMISSIVE + "; " + route;
    }
}
