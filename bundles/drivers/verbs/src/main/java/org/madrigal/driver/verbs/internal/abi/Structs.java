package org.madrigal.driver.verbs.internal.abi;

/**
 * The sizes of C structs and the offsets of their members. Each class has its struct's name in camel case, and each
 * constant its member's, with two underscores for a dot. A test has the C compiler check them all against the headers.
 */
public final class Structs {
    private Structs() {}

    public interface IbUserMad {
        int SIZE = 64;
        int STATUS = 4;
        int ADDR = 20;
    }

    public interface IbMadAddr {
        int SIZE = 44;
        int QPN = 0;
        int QKEY = 4;
        int LID = 8;
        int SL = 10;
        int PATH_BITS = 11;
        int GRH_PRESENT = 12;
        int GID_INDEX = 13;
        int HOP_LIMIT = 14;
        int TRAFFIC_CLASS = 15;
        int GID = 16;
        int FLOW_LABEL = 32;
        int PKEY_INDEX = 36;
    }

    public interface UmadRegAttr {
        int SIZE = 32;
        int MGMT_CLASS = 0;
        int MGMT_CLASS_VERSION = 1;
        int METHOD_MASK = 8;
        int OUI = 24;
        int RMPP_VERSION = 28;
    }

    public interface IbvContext {
        int OPS__POLL_CQ = 96;
        int OPS__REQ_NOTIFY_CQ = 104;
        int OPS__POST_SEND = 208;
        int OPS__POST_RECV = 216;
        int ASYNC_FD = 268;
    }

    /** It has no size here, since it grows from release to release. */
    public interface IbvPortAttr {
        int FLAGS = 47;
    }

    public interface IbvAsyncEvent {
        int SIZE = 16;
        int ELEMENT__PORT_NUM = 0;
        int EVENT_TYPE = 8;
    }

    public interface IbvCompChannel {
        int FD = 8;
    }

    public interface IbvMr {
        int LKEY = 36;
    }

    public interface IbvQp {
        int QP_NUM = 52;
    }

    public interface IbvQpInitAttr {
        int SIZE = 64;
        int SEND_CQ = 8;
        int RECV_CQ = 16;
        int CAP__MAX_SEND_WR = 32;
        int CAP__MAX_RECV_WR = 36;
        int CAP__MAX_SEND_SGE = 40;
        int CAP__MAX_RECV_SGE = 44;
        int QP_TYPE = 52;
        int SQ_SIG_ALL = 56;
    }

    public interface IbvQpAttr {
        int SIZE = 144;
        int QP_STATE = 0;
        int QKEY = 16;
        int PKEY_INDEX = 120;
        int PORT_NUM = 129;
    }

    public interface IbvAhAttr {
        int SIZE = 32;
        int GRH__DGID = 0;
        int GRH__FLOW_LABEL = 16;
        int GRH__SGID_INDEX = 20;
        int GRH__HOP_LIMIT = 21;
        int GRH__TRAFFIC_CLASS = 22;
        int DLID = 24;
        int SL = 26;
        int SRC_PATH_BITS = 27;
        int IS_GLOBAL = 29;
        int PORT_NUM = 30;
    }

    public interface IbvGrh {
        int SIZE = 40;
    }

    public interface IbvSge {
        int SIZE = 16;
        int ADDR = 0;
        int LENGTH = 8;
        int LKEY = 12;
    }

    public interface IbvSendWr {
        int SIZE = 128;
        int WR_ID = 0;
        int SG_LIST = 16;
        int NUM_SGE = 24;
        int OPCODE = 28;
        int WR__UD__AH = 40;
        int WR__UD__REMOTE_QPN = 48;
        int WR__UD__REMOTE_QKEY = 52;
    }

    public interface IbvRecvWr {
        int SIZE = 32;
        int WR_ID = 0;
        int SG_LIST = 16;
        int NUM_SGE = 24;
    }

    public interface IbvWc {
        int SIZE = 48;
        int WR_ID = 0;
        int STATUS = 8;
        int BYTE_LEN = 20;
        int SRC_QP = 32;
    }
}
