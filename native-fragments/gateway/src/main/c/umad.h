/* The structures that programs share with libibumad. A test compares their layouts with rdma-core's headers. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/*
 * The library's functions carry no symbol version, so each stands in for whichever version a program asks for.
 * Those that need neither a device nor the library's state, such as umad_set_addr, are left to the real libibumad.
 */
#define EXPORT __attribute__((visibility("default")))

enum { UMAD_CA_NAME_LEN = 20, UMAD_CA_MAX_PORTS = 10 };

struct ib_mad_addr {
    uint32_t qpn;
    uint32_t qkey;
    uint16_t lid;
    uint8_t sl;
    uint8_t path_bits;
    uint8_t grh_present;
    uint8_t gid_index;
    uint8_t hop_limit;
    uint8_t traffic_class;
    uint8_t gid[16];
    uint32_t flow_label;
    uint16_t pkey_index;
    uint8_t reserved[6];
};

struct ib_user_mad {
    uint32_t agent_id;
    uint32_t status;
    uint32_t timeout_ms;
    uint32_t retries;
    uint32_t length; /* Of a received message, with this header. */
    struct ib_mad_addr addr;
    uint8_t data[];
};

/* The capability mask, the prefix and the GUIDs are big-endian. */
struct umad_port {
    char ca_name[UMAD_CA_NAME_LEN];
    int portnum;
    unsigned base_lid;
    unsigned lmc;
    unsigned sm_lid;
    unsigned sm_sl;
    unsigned state;
    unsigned phys_state;
    unsigned rate;
    uint32_t capmask;
    uint64_t gid_prefix;
    uint64_t port_guid;
    unsigned pkeys_size;
    uint16_t *pkeys;
    char link_layer[UMAD_CA_NAME_LEN];
};

struct umad_ca {
    char ca_name[UMAD_CA_NAME_LEN];
    unsigned node_type;
    int numports;
    char fw_ver[20];
    char ca_type[40];
    char hw_ver[20];
    uint64_t node_guid;
    uint64_t system_guid;
    struct umad_port *ports[UMAD_CA_MAX_PORTS];
};

struct umad_device_node {
    struct umad_device_node *next;
    const char *ca_name;
};

struct umad_ca_pair {
    char smi_name[UMAD_CA_NAME_LEN];
    uint32_t smi_preferred_port;
    char gsi_name[UMAD_CA_NAME_LEN];
    uint32_t gsi_preferred_port;
};

struct umad_reg_attr {
    uint8_t mgmt_class;
    uint8_t mgmt_class_version;
    uint32_t flags;
    uint64_t method_mask[2];
    uint32_t oui;
    uint8_t rmpp_version;
};
