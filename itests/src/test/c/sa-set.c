/* sa-set ATTRIBUTE MASK DATA, all in hexadecimal: sends a Set to the SA, which no stock tool does. */
#include <assert.h>
#include <infiniband/umad.h>
#include <infiniband/umad_sa.h>
#include <stdio.h>

int main(int count, char *words[])
{
    umad_port_t port;
    assert(count == 4 && umad_get_port(NULL, 0, &port) == 0);
    int fd = umad_open_port(NULL, 0);
    int agent = umad_register(fd, UMAD_CLASS_SUBN_ADM, UMAD_SA_CLASS_VERSION, 1, NULL);
    int length = sizeof(struct umad_sa_packet);

    void *umad = umad_alloc(1, umad_size() + length);
    struct umad_sa_packet *mad = umad_get_mad(umad);
    mad->mad_hdr = (struct umad_hdr){1, UMAD_CLASS_SUBN_ADM, UMAD_SA_CLASS_VERSION, UMAD_METHOD_SET};
    mad->mad_hdr.attr_id = htobe16(strtoul(words[1], NULL, 16));
    mad->comp_mask = htobe64(strtoull(words[2], NULL, 16));
    for (int i = 0; words[3][2 * i]; i++)
        assert(sscanf(words[3] + 2 * i, "%2hhx", &mad->data[i]) == 1);
    umad_set_addr(umad, port.sm_lid, 1, port.sm_sl, UMAD_QKEY);

    assert(umad_send(fd, agent, umad, length, 60000, 0) == 0 && umad_recv(fd, umad, &length, -1) == agent);
    fprintf(stderr, "send status %d, SA status 0x%04x\n", umad_status(umad), be16toh(mad->mad_hdr.status));
    return umad_status(umad) || mad->mad_hdr.status;
}
