/* Lists devices and ports. There is one of each: what libibumad would read from sysfs comes from the gateway. */
#include "devices.h"

#include <endian.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gateway.h"

/* The attached port as it is now, to be freed. Null, with errno set, if the program means another or it is gone. */
static struct description *describe(const char *name, int port)
{
    void *answer = NULL;
    int connection = gateway_connect();
    if (connection >= 0) {
        gateway_call(connection, CALL_DESCRIBE, NULL, 0, &answer);
        close(connection);
    }
    struct description *found = answer;
    /* As in libibumad, any number means a switch's port 0. */
    if (found && (!name || !strcmp(name, found->device)) && (!port || !found->port || (unsigned)port == found->port) &&
        found->port < UMAD_CA_MAX_PORTS)
        return found;
    free(found);
    errno = ENODEV;
    return NULL;
}

int check_device(const char *name, int port)
{
    struct description *found = describe(name, port);
    int result = found ? 0 : -ENODEV;
    free(found);
    return result;
}

static int fill_port(struct umad_port *port, const struct description *from)
{
    *port = (struct umad_port){
        .portnum = from->port,
        .base_lid = from->lid,
        .lmc = from->lmc,
        .sm_lid = from->sm_lid,
        .sm_sl = from->sm_sl,
        .state = from->state,
        .phys_state = from->physical_state,
        .rate = from->rate,
        .capmask = htobe32(from->capabilities),
        .gid_prefix = htobe64(from->gid_prefix),
        .port_guid = htobe64(from->port_guid),
        .pkeys_size = from->pkey_count,
        .pkeys = calloc(from->pkey_count + 1, sizeof(uint16_t)),
        .link_layer = "InfiniBand",
    };
    if (!port->pkeys)
        return -ENOMEM;
    memcpy(port->ca_name, from->device, UMAD_CA_NAME_LEN);
    memcpy(port->pkeys, from->pkeys, from->pkey_count * sizeof(uint16_t));
    return 0;
}

EXPORT int umad_get_port(const char *name, int number, struct umad_port *port)
{
    struct description *found = describe(name, number);
    int result = found ? fill_port(port, found) : -ENODEV;
    free(found);
    return result;
}

EXPORT int umad_release_port(struct umad_port *port)
{
    if (!port)
        return -ENODEV;
    free(port->pkeys);
    port->pkeys = NULL;
    port->pkeys_size = 0;
    return 0;
}

EXPORT int umad_get_ca(const char *name, struct umad_ca *ca)
{
    struct description *found = describe(name, 0);
    if (!found)
        return -ENODEV;
    *ca = (struct umad_ca){
        .node_type = found->node_type,
        .numports = found->port,
        .node_guid = htobe64(found->node_guid),
        .system_guid = htobe64(found->system_guid),
    };
    memcpy(ca->ca_name, found->device, UMAD_CA_NAME_LEN);
    snprintf(ca->ca_type, sizeof ca->ca_type, "%u", found->device_id);
    snprintf(ca->hw_ver, sizeof ca->hw_ver, "%x", found->revision);

    struct umad_port *port = malloc(sizeof *port);
    int result = port ? fill_port(port, found) : -ENOMEM;
    if (result == 0)
        ca->ports[found->port] = port;
    else
        free(port);
    free(found);
    return result;
}

EXPORT int umad_release_ca(struct umad_ca *ca)
{
    if (!ca)
        return -ENODEV;
    for (int i = 0; i <= ca->numports; i++) {
        umad_release_port(ca->ports[i]);
        free(ca->ports[i]);
        ca->ports[i] = NULL;
    }
    return 0;
}

/* The GUIDs are indexed by port number, with 0 for a port that is not there. */
EXPORT int umad_get_ca_portguids(const char *name, uint64_t *guids, int max)
{
    struct description *found = describe(name, 0);
    if (!found)
        return -ENODEV;
    int count = guids ? found->port + 1 : 0;
    for (int i = 0; i < count && count <= max; i++)
        guids[i] = i == count - 1 ? htobe64(found->port_guid) : 0;
    free(found);
    return count <= max ? count : -ENOMEM;
}

EXPORT int umad_get_cas_names(char names[][UMAD_CA_NAME_LEN], int max)
{
    struct description *found = max > 0 ? describe(NULL, 0) : NULL;
    if (!found)
        return 0;
    memcpy(names[0], found->device, UMAD_CA_NAME_LEN);
    free(found);
    return 1;
}

EXPORT struct umad_device_node *umad_get_ca_device_list(void)
{
    struct {
        struct umad_device_node node;
        char name[UMAD_CA_NAME_LEN];
    } *only = calloc(1, sizeof *only);
    if (!only || umad_get_cas_names(&only->name, 1) == 0) {
        free(only);
        return NULL;
    }
    only->node.ca_name = only->name;
    errno = 0;
    return &only->node;
}

EXPORT void umad_free_ca_device_list(struct umad_device_node *only)
{
    free(only);
}

/* Newer releases of libibmad ask which devices have the SMI and the GSI. Here one has both. */
EXPORT int umad_get_smi_gsi_pair_by_ca_name(const char *name, uint8_t port, struct umad_ca_pair *pair, unsigned need_smi)
{
    (void)need_smi;
    struct description *found = describe(name, port);
    if (!found)
        return -ENODEV;
    memcpy(pair->smi_name, found->device, UMAD_CA_NAME_LEN);
    memcpy(pair->gsi_name, found->device, UMAD_CA_NAME_LEN);
    pair->smi_preferred_port = pair->gsi_preferred_port = found->port;
    free(found);
    return 0;
}

EXPORT int umad_get_smi_gsi_pairs(struct umad_ca_pair pairs[], size_t max)
{
    return max > 0 && umad_get_smi_gsi_pair_by_ca_name(NULL, 0, pairs, true) == 0;
}
