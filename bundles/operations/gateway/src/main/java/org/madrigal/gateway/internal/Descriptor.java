package org.madrigal.gateway.internal;

import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.madrigal.api.MadPort;

/** What an open umad device is to a program: a table of agents, and one stream of their messages. */
final class Descriptor {
    static final int AGENT_LIMIT = 32;

    private final MadPort port;
    private final String program;
    private final Connection messages;
    private final Claims claims;
    private final Map<Integer, ProgramAgent> agents = new HashMap<>();

    Descriptor(MadPort port, String program, Connection messages, Claims claims) {
        this.port = port;
        this.program = program;
        this.messages = messages;
        this.claims = claims;
    }

    /** Gives the agent's id, which is the lowest that is free. */
    int register(Registration wanted, int number) throws ErrnoException {
        wanted.check();
        int id = IntStream.range(0, AGENT_LIMIT)
                .filter(candidate -> !agents.containsKey(candidate))
                .findFirst()
                .orElseThrow(() -> new ErrnoException(Errno.ENOMEM, "a descriptor holds " + AGENT_LIMIT + " agents"));
        var agent = new ProgramAgent(port, wanted, id, number, messages);
        agents.put(id, agent);
        try {
            agent.claim(port, claims, program);
        } catch (ErrnoException e) {
            unregister(id);
            throw e;
        }
        return id;
    }

    void unregister(int id) throws ErrnoException {
        agent(id).close();
        agents.remove(id);
    }

    void send(UserMad written) throws ErrnoException {
        agent(written.agent()).send(written);
    }

    void post(UserMad written) throws ProtocolException {
        ProgramAgent agent = agents.get(written.agent());
        if (agent == null) {
            throw new ProtocolException("there is no agent " + written.agent() + " to post for");
        }
        agent.post(written);
    }

    /** Closes the descriptor when either of its connections closes. */
    void closeWith(Connection calls) {
        calls.onClose(messages::close);
        messages.onClose(calls::close);
    }

    void close() {
        agents.values().forEach(ProgramAgent::close);
        agents.clear();
    }

    private ProgramAgent agent(int id) throws ErrnoException {
        ProgramAgent agent = agents.get(id);
        if (agent == null) {
            throw new ErrnoException(Errno.EINVAL, "there is no agent " + id);
        }
        return agent;
    }
}
