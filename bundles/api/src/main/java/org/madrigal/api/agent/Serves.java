package org.madrigal.api.agent;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.madrigal.api.MadPort;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * The service properties of an agent, snooper, port listener or redirect handler. Like any component property, they
 * can be overridden in Config Admin, or given to a service that is registered by hand.
 */
@ComponentPropertyType
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Serves {
    String PREFIX_ = "madrigal.";

    String NAME = PREFIX_ + "name";
    String PORTS = PREFIX_ + "ports";
    String NON_BLOCKING = PREFIX_ + "nonBlocking";
    String OWN_QUEUE_PAIR = PREFIX_ + "ownQueuePair";
    String AWAIT_SUCCESSOR = PREFIX_ + "awaitSuccessor";

    /**
     * What the console calls it; by default the name of its class. Agents with the same name and port filter are
     * versions of one agent: one serves at a time, and hands its state to the next. With no name,
     * that holds for components with the same component name.
     */
    String name() default "";

    /** An LDAP filter over the properties that {@link MadPort} lists. By default, every port. */
    String ports() default "";

    /** A promise never to block or compute for long, in return for running on the event loop. Snoopers cannot make it. */
    boolean nonBlocking() default false;

    /** Serves an agent on a further queue pair, with QP1 redirecting to it. Needs the redirect bundle. */
    boolean ownQueuePair() default false;

    /**
     * Whether requests wait for an agent's next version once it is withdrawn, as a bundle update needs. Without that its
     * claims end at once, which suits an agent that speaks for something that can be gone for good.
     */
    boolean awaitSuccessor() default true;
}
