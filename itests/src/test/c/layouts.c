/* Prints the layouts of the structures that programs share with libibumad, as the header in UMAD_H declares them. */
#include <stddef.h>
#include <stdio.h>

#include UMAD_H

#define SIZE(type) printf("%s %zu\n", #type, sizeof(struct type))
#define FIELD(type, name) \
    printf("%s.%s %zu %zu\n", #type, #name, offsetof(struct type, name), sizeof(((struct type *)0)->name))

int main(void)
{
    SIZE(ib_user_mad);
    FIELD(ib_user_mad, agent_id), FIELD(ib_user_mad, status), FIELD(ib_user_mad, timeout_ms);
    FIELD(ib_user_mad, retries), FIELD(ib_user_mad, length), FIELD(ib_user_mad, addr);
    printf("ib_user_mad.data %zu\n", offsetof(struct ib_user_mad, data));

    FIELD(ib_mad_addr, qpn), FIELD(ib_mad_addr, qkey), FIELD(ib_mad_addr, lid), FIELD(ib_mad_addr, sl);
    FIELD(ib_mad_addr, path_bits), FIELD(ib_mad_addr, grh_present), FIELD(ib_mad_addr, gid_index);
    FIELD(ib_mad_addr, hop_limit), FIELD(ib_mad_addr, traffic_class), FIELD(ib_mad_addr, gid);
    FIELD(ib_mad_addr, flow_label), FIELD(ib_mad_addr, pkey_index);

    SIZE(umad_port);
    FIELD(umad_port, ca_name), FIELD(umad_port, portnum), FIELD(umad_port, base_lid), FIELD(umad_port, lmc);
    FIELD(umad_port, sm_lid), FIELD(umad_port, sm_sl), FIELD(umad_port, state), FIELD(umad_port, phys_state);
    FIELD(umad_port, rate), FIELD(umad_port, capmask), FIELD(umad_port, gid_prefix), FIELD(umad_port, port_guid);
    FIELD(umad_port, pkeys_size), FIELD(umad_port, pkeys), FIELD(umad_port, link_layer);

    SIZE(umad_ca);
    FIELD(umad_ca, ca_name), FIELD(umad_ca, node_type), FIELD(umad_ca, numports), FIELD(umad_ca, fw_ver);
    FIELD(umad_ca, ca_type), FIELD(umad_ca, hw_ver), FIELD(umad_ca, node_guid), FIELD(umad_ca, system_guid);
    FIELD(umad_ca, ports);

    SIZE(umad_device_node);
    FIELD(umad_device_node, next), FIELD(umad_device_node, ca_name);

    SIZE(umad_reg_attr);
    FIELD(umad_reg_attr, mgmt_class), FIELD(umad_reg_attr, mgmt_class_version), FIELD(umad_reg_attr, flags);
    FIELD(umad_reg_attr, method_mask), FIELD(umad_reg_attr, oui), FIELD(umad_reg_attr, rmpp_version);
    return 0;
}
