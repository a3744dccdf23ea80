package org.madrigal.driver.verbs.internal.ud;

import static org.madrigal.driver.jnr.internal.LibC.C;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.madrigal.api.QpLimits;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.LibVerbs;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvGrh;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvMr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvQp;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvQpAttr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvQpInitAttr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvRecvWr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvSendWr;
import org.madrigal.driver.verbs.internal.abi.Structs.IbvSge;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.wire.Address;
import org.madrigal.wire.Mad;

/**
 * A queue pair as the device sees it, with one registered buffer for each place in its queues. A work request's ID is its
 * buffer's number: those of the sends come first.
 */
final class WorkQueues implements AutoCloseable {
    static final QpLimits LIMITS = QpLimits.DEFAULT;

    /** A receive buffer holds 40 bytes for the GRH, and then the MAD. */
    private static final int BUFFER_SIZE = IbvGrh.SIZE + Mad.SIZE;

    private static final int BUFFERS = LIMITS.sendDepth() + LIMITS.receiveDepth();

    // What one post needs: a work request, its gather list, and room for the pointer to a bad request.
    private static final int GATHER_LIST = IbvSendWr.SIZE;
    private static final int BAD_REQUEST = GATHER_LIST + 2 * IbvSge.SIZE;
    private static final byte[] BLANK_REQUEST = new byte[GATHER_LIST];

    final long completionQueue;
    final int number;

    private final VerbsContext context;
    private final Memory buffers = new Memory(BUFFERS * BUFFER_SIZE);
    private final Memory request = new Memory(BAD_REQUEST + Long.BYTES);
    private final int localKey;
    private final long qp;
    private final Cleanup resources;

    WorkQueues(VerbsContext context) throws IOException {
        this.context = context;
        LibVerbs verbs = context.library;
        try (var opened = new Cleanup()) {
            opened.add(buffers::close);
            opened.add(request::close);
            long region = VerbsContext.created(
                    verbs.ibv_reg_mr(
                            context.protectionDomain,
                            buffers.address(),
                            buffers.bytes().capacity(),
                            Constants.IBV_ACCESS_LOCAL_WRITE),
                    "a memory region");
            opened.add(() -> verbs.ibv_dereg_mr(region));
            localKey = Memory.intAt(region + IbvMr.LKEY);
            completionQueue = VerbsContext.created(
                    verbs.ibv_create_cq(context.pointer, BUFFERS, 0, context.channel, 0), "a completion queue");
            opened.add(() -> verbs.ibv_destroy_cq(completionQueue));
            qp = VerbsContext.created(
                    verbs.ibv_create_qp(context.protectionDomain, shape(completionQueue)), "a queue pair");
            opened.add(() -> verbs.ibv_destroy_qp(qp));
            number = Memory.intAt(qp + IbvQp.QP_NUM);
            start();
            resources = opened.keep();
        }
    }

    static boolean isSend(int buffer) {
        return buffer < LIMITS.sendDepth();
    }

    /** Moves the queue pair from Reset to Ready to Send, with every receive buffer posted. */
    void start() throws IOException {
        moveTo(Constants.IBV_QPS_INIT, Constants.IBV_QP_PKEY_INDEX | Constants.IBV_QP_PORT | Constants.IBV_QP_QKEY);
        for (int buffer = LIMITS.sendDepth(); buffer < BUFFERS; buffer++) {
            postReceive(buffer);
        }
        moveTo(Constants.IBV_QPS_RTR, 0);
        moveTo(Constants.IBV_QPS_RTS, Constants.IBV_QP_SQ_PSN);
    }

    /** Discards all posted work requests. The queue pair keeps its number. */
    void reset() throws IOException {
        moveTo(Constants.IBV_QPS_RESET, 0);
    }

    /** The headers and the data are the two gather elements. */
    void postSend(int buffer, Mad mad, long addressHandle, Address to) throws IOException {
        mad.toPacket().writeTo(buffers.bytes().slice(buffer * BUFFER_SIZE, Mad.SIZE));
        int headers = mad.madClass().headerLength();
        gather(0, address(buffer), headers);
        gather(1, address(buffer) + headers, Mad.SIZE - headers);
        request.bytes()
                .put(0, BLANK_REQUEST)
                .putLong(IbvSendWr.WR_ID, buffer)
                .putLong(IbvSendWr.SG_LIST, request.address() + GATHER_LIST)
                .putInt(IbvSendWr.NUM_SGE, 2)
                .putInt(IbvSendWr.OPCODE, Constants.IBV_WR_SEND)
                .putLong(IbvSendWr.WR__UD__AH, addressHandle)
                .putInt(IbvSendWr.WR__UD__REMOTE_QPN, to.qp())
                .putInt(IbvSendWr.WR__UD__REMOTE_QKEY, to.qKey());
        check(context.inline.postSend(qp, request.address(), request.address() + BAD_REQUEST), "post a send");
    }

    void postReceive(int buffer) throws IOException {
        gather(0, address(buffer), BUFFER_SIZE);
        request.bytes()
                .put(0, BLANK_REQUEST)
                .putLong(IbvRecvWr.WR_ID, buffer)
                .putLong(IbvRecvWr.SG_LIST, request.address() + GATHER_LIST)
                .putInt(IbvRecvWr.NUM_SGE, 1);
        check(context.inline.postReceive(qp, request.address(), request.address() + BAD_REQUEST), "post a receive");
    }

    /** The address of a buffer, which is also that of its received GRH. */
    long address(int buffer) {
        return buffers.address() + (long) buffer * BUFFER_SIZE;
    }

    ByteBuffer receivedPacket(int buffer) {
        return buffers.bytes().slice(buffer * BUFFER_SIZE + IbvGrh.SIZE, Mad.SIZE);
    }

    void check(int errno, String action) throws IOException {
        if (errno != 0) {
            throw new IOException("cannot " + action + " on QP" + number + " (" + C.strerror(Math.abs(errno)) + ")");
        }
    }

    private void gather(int index, long address, int length) {
        int at = GATHER_LIST + index * IbvSge.SIZE;
        request.bytes()
                .putLong(at + IbvSge.ADDR, address)
                .putInt(at + IbvSge.LENGTH, length)
                .putInt(at + IbvSge.LKEY, localKey);
    }

    /**
     * Sets the well-known Q_Key, since Linux sends from QP1 with no other, and umad clients must reach this queue pair.
     */
    private void moveTo(int state, int attributes) throws IOException {
        byte[] values = Memory.struct(IbvQpAttr.SIZE)
                .putInt(IbvQpAttr.QP_STATE, state)
                .putInt(IbvQpAttr.QKEY, Address.GSI_Q_KEY)
                .putShort(IbvQpAttr.PKEY_INDEX, (short) context.pKeyIndex())
                .put(IbvQpAttr.PORT_NUM, (byte) context.port.number())
                .array();
        int errno = context.library.ibv_modify_qp(qp, values, Constants.IBV_QP_STATE | attributes);
        if (errno == Constants.EPERM) {
            throw new IOException("a further queue pair needs the capability CAP_NET_RAW, for its Q_Key:"
                    + " run as root, or with AmbientCapabilities=CAP_NET_RAW as contrib/madrigal.service does");
        }
        check(errno, "change the state");
    }

    private static byte[] shape(long completionQueue) {
        return Memory.struct(IbvQpInitAttr.SIZE)
                .putLong(IbvQpInitAttr.SEND_CQ, completionQueue)
                .putLong(IbvQpInitAttr.RECV_CQ, completionQueue)
                .putInt(IbvQpInitAttr.CAP__MAX_SEND_WR, LIMITS.sendDepth())
                .putInt(IbvQpInitAttr.CAP__MAX_RECV_WR, LIMITS.receiveDepth())
                .putInt(IbvQpInitAttr.CAP__MAX_SEND_SGE, LIMITS.gatherElements())
                .putInt(IbvQpInitAttr.CAP__MAX_RECV_SGE, 1)
                .putInt(IbvQpInitAttr.QP_TYPE, Constants.IBV_QPT_UD)
                .putInt(IbvQpInitAttr.SQ_SIG_ALL, 1)
                .array();
    }

    @Override
    public void close() {
        resources.close();
    }
}
