/* The gateway's socket protocol, as docs/gateway.md describes it. Failures are negative errno values. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "umad.h"

#define ENV_HOME "MADRIGAL_ATTACH_HOME"
#define ENV_PORT "MADRIGAL_ATTACH_PORT"
#define ENV_NODE "MADRIGAL_ATTACH_NODE"

enum { PROTOCOL_VERSION = 2, PACKET = 256, AGENTS = 32, LONGEST_MESSAGE = 64 << 20 };

enum call {
    CALL_HELLO = 1,
    CALL_DESCRIBE,
    CALL_OPEN,
    CALL_CONTROL,
    CALL_REGISTER,
    CALL_UNREGISTER,
    CALL_SEND,
    CALL_HOLD_ISSM,
    CALL_POST,
};

struct registration {
    uint64_t methods[2];
    uint32_t oui;
    uint8_t mgmt_class;
    uint8_t class_version;
    uint8_t rmpp_version;
    uint8_t reserved;
};

/* Followed by the partition table, in entries of 16 bits. */
struct description {
    char device[UMAD_CA_NAME_LEN];
    uint32_t node_type, device_id, revision;
    uint32_t port, lid, lmc, sm_lid, sm_sl, state, physical_state, rate, capabilities, pkey_count;
    uint64_t node_guid, system_guid, gid_prefix, port_guid;
    uint16_t pkeys[];
};

/* A new connection for the port that the environment names. Says on standard error why there is none. */
int gateway_connect(void);

/* Makes a call and gives its result. If `answer` is not null and the call succeeds, the caller frees what it is given. */
int gateway_call(int connection, enum call kind, const void *body, size_t length, void **answer);

/* Writes a call, and waits for no result. */
int gateway_write(int connection, enum call kind, const void *body, size_t length);

/* Reads exactly so many bytes. */
int gateway_read(int connection, void *bytes, size_t length);
