package org.madrigal.driver.verbs.internal.abi;

/** Constants of the C headers, under their own names. A test has the C compiler check them. */
public interface Constants {
    int EPERM = 1;
    int ENOENT = 2;
    int ENOMEM = 12;
    int EACCES = 13;
    int EINVAL = 22;
    int ENOSPC = 28;
    int EPROTONOSUPPORT = 93;

    int O_NONBLOCK = 0x800;
    int O_CLOEXEC = 0x80000;
    int F_SETFL = 4;

    int UMAD_CA_NAME_LEN = 20;
    int UMAD_CA_MAX_AGENTS = 32;

    int IBV_ACCESS_LOCAL_WRITE = 1;
    int IBV_QPF_GRH_REQUIRED = 1;
    int IBV_QPT_UD = 4;
    int IBV_WR_SEND = 2;
    int IBV_WC_SUCCESS = 0;

    int IBV_QPS_RESET = 0;
    int IBV_QPS_INIT = 1;
    int IBV_QPS_RTR = 2;
    int IBV_QPS_RTS = 3;

    int IBV_QP_STATE = 1;
    int IBV_QP_PKEY_INDEX = 1 << 4;
    int IBV_QP_PORT = 1 << 5;
    int IBV_QP_QKEY = 1 << 6;
    int IBV_QP_SQ_PSN = 1 << 16;

    int IBV_EVENT_DEVICE_FATAL = 8;
    int IBV_EVENT_SM_CHANGE = 13;
    int IBV_EVENT_CLIENT_REREGISTER = 17;
}
