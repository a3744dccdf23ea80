package org.madrigal.core.internal.receive;

import org.madrigal.api.Received;
import org.madrigal.core.internal.device.Qp;
import org.madrigal.core.internal.send.Transactions;
import org.madrigal.wire.Mad;

/** The last step for a whole message: a response goes to its transaction, and a request to an agent. */
public final class Delivery {
    private final Transactions transactions;
    private final Dispatcher dispatcher;

    public Delivery(Transactions transactions, Dispatcher dispatcher) {
        this.transactions = transactions;
        this.dispatcher = dispatcher;
    }

    /**
     * Takes a message from the wire, from RMPP or from the local port.
     *
     * @param answerUnclaimed whether a Get or Set that nobody claims gets status 0x000C
     */
    public void deliver(Qp qp, Received message, boolean answerUnclaimed) {
        if (!qp.isOpen()) {
            return;
        }
        if (message.mad().isResponse()) {
            transactions.onResponse(qp, message);
        } else {
            dispatcher.dispatch(qp, message, answerUnclaimed);
        }
    }

    /** Whether anybody would take a message that starts like this. */
    boolean isWanted(Qp qp, Mad start) {
        return start.isResponse() ? transactions.isWanted(qp, start) : dispatcher.isClaimed(qp.port(), start);
    }
}
