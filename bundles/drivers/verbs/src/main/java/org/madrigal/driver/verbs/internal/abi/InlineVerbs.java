package org.madrigal.driver.verbs.internal.abi;

import com.kenai.jffi.CallContext;
import com.kenai.jffi.CallingConvention;
import com.kenai.jffi.Invoker;
import com.kenai.jffi.Type;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvContext;

/** The verbs that have no symbol in the library, since C inlines them as calls through a context's function table. */
public final class InlineVerbs {
    private static final Invoker INVOKER = Invoker.getInstance();
    private static final CallContext POLL = returningInt(Type.POINTER, Type.SINT32, Type.POINTER);
    private static final CallContext NOTIFY = returningInt(Type.POINTER, Type.SINT32);
    private static final CallContext POST = returningInt(Type.POINTER, Type.POINTER, Type.POINTER);

    private final long pollCq;
    private final long requestNotify;
    private final long postSend;
    private final long postReceive;

    public InlineVerbs(long context) {
        pollCq = Memory.pointerAt(context + IbvContext.OPS__POLL_CQ);
        requestNotify = Memory.pointerAt(context + IbvContext.OPS__REQ_NOTIFY_CQ);
        postSend = Memory.pointerAt(context + IbvContext.OPS__POST_SEND);
        postReceive = Memory.pointerAt(context + IbvContext.OPS__POST_RECV);
    }

    public int pollCq(long cq, int most, long completions) {
        return (int) INVOKER.invokeN3(POLL, pollCq, cq, most, completions);
    }

    /** Asks for one event, at the next completion of any kind. */
    public int requestNotify(long cq) {
        return (int) INVOKER.invokeN2(NOTIFY, requestNotify, cq, 0);
    }

    public int postSend(long qp, long request, long badRequestAddress) {
        return (int) INVOKER.invokeN3(POST, postSend, qp, request, badRequestAddress);
    }

    public int postReceive(long qp, long request, long badRequestAddress) {
        return (int) INVOKER.invokeN3(POST, postReceive, qp, request, badRequestAddress);
    }

    private static CallContext returningInt(Type... parameters) {
        return CallContext.getCallContext(Type.SINT32, parameters, CallingConvention.DEFAULT, false);
    }
}
