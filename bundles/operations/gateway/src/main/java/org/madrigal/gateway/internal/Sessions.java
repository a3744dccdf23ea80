package org.madrigal.gateway.internal;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadPort;
import org.madrigal.wire.Printable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers calls, on the gateway's thread. */
final class Sessions {
    private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);

    private final PortLookup ports;
    private final Claims claims;
    private final Issm issm = new Issm();
    private final Map<Integer, Descriptor> awaitingControl = new HashMap<>();
    private int lastDescriptor;
    private int lastAgent;

    Sessions(PortLookup ports, Claims claims) {
        this.ports = ports;
        this.claims = claims;
    }

    Session open(Connection connection) {
        return new Session(connection);
    }

    /** One connection. The first call after its Hello fixes its role. */
    final class Session {
        final Connection connection;

        private String program = "a program";
        private @Nullable MadPort port;
        private @Nullable Descriptor controlled;
        private boolean hasRole;

        private Session(Connection connection) {
            this.connection = connection;
        }

        void handle(Call call) throws ProtocolException {
            try {
                if (controlled != null && call instanceof Call.Post post) {
                    controlled.post(new UserMad(post.written()));
                } else if (controlled != null) {
                    connection.reply(control(controlled, call));
                } else if (port == null && call instanceof Call.Hello hello) {
                    program = Printable.of(hello.program()) + "[" + hello.pid() + "]";
                    port = ports.find(hello.port(), hello.node());
                    connection.reply(0);
                } else if (port != null && !hasRole) {
                    hasRole = true;
                    takeRole(port, call);
                } else {
                    throw outOfTurn(call);
                }
            } catch (ErrnoException refusal) {
                LOG.debug("Refused a call of {}: {}", program, refusal.why());
                // Send no text where Linux gives only an errno, since a program may be probing and expects no output.
                boolean silent = controlled != null || refusal.errno == Errno.EAGAIN;
                connection.refuse(refusal.errno, silent ? "" : refusal.why());
            }
        }

        boolean isOn(Predicate<MadPort> which) {
            return port != null && which.test(port);
        }

        private void takeRole(MadPort on, Call call) throws ErrnoException, ProtocolException {
            if (call instanceof Call.Describe) {
                var unused = PortDescription.of(on).thenAccept(description -> connection.reply(0, description));
            } else if (call instanceof Call.Open) {
                openDescriptor(on);
            } else if (call instanceof Call.Control control) {
                controlled = awaitingControl.remove(control.descriptor());
                if (controlled == null) {
                    throw new ErrnoException(
                            Errno.EINVAL, "no descriptor " + control.descriptor() + " is being opened");
                }
                controlled.closeWith(connection);
                connection.reply(0);
            } else if (call instanceof Call.HoldIssm hold) {
                issm.hold(on, connection, hold.waits());
            } else {
                throw outOfTurn(call);
            }
        }

        private void openDescriptor(MadPort on) {
            int number = ++lastDescriptor & Integer.MAX_VALUE;
            var descriptor = new Descriptor(on, program, connection, claims);
            awaitingControl.put(number, descriptor);
            connection.onClose(() -> {
                awaitingControl.remove(number);
                descriptor.close();
            });
            connection.reply(number);
            connection.endReplies();
        }

        private int control(Descriptor descriptor, Call call) throws ErrnoException, ProtocolException {
            if (call instanceof Call.Register register) {
                return descriptor.register(register.wanted(), ++lastAgent);
            }
            if (call instanceof Call.Unregister unregister) {
                descriptor.unregister(unregister.agent());
            } else if (call instanceof Call.Send send) {
                descriptor.send(new UserMad(send.written()));
            } else {
                throw outOfTurn(call);
            }
            return 0;
        }

        private ProtocolException outOfTurn(Call call) {
            return new ProtocolException("the call " + call.getClass().getSimpleName() + " is out of turn");
        }

        @Override
        public String toString() {
            return program;
        }
    }
}
