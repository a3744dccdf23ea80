package org.madrigal.driver.verbs.internal.abi;

import java.io.IOException;

/** libibverbs. A failure is a null pointer with errno, or a positive error number. The rest is in {@link InlineVerbs}. */
public interface LibVerbs {
    static LibVerbs load() throws IOException {
        return Libraries.load(
                LibVerbs.class,
                "libibverbs.so.1",
                "libibverbs1 and ibverbs-providers (Debian, Ubuntu) or libibverbs (RHEL)");
    }

    long ibv_get_device_list(long countAddress);

    void ibv_free_device_list(long list);

    String ibv_get_device_name(long device);

    long ibv_open_device(long device);

    int ibv_close_device(long context);

    int ibv_query_port(long context, int port, byte[] attributes);

    int ibv_get_async_event(long context, long event);

    void ibv_ack_async_event(long event);

    long ibv_alloc_pd(long context);

    int ibv_dealloc_pd(long pd);

    long ibv_reg_mr(long pd, long address, long length, int access);

    int ibv_dereg_mr(long mr);

    long ibv_create_comp_channel(long context);

    int ibv_destroy_comp_channel(long channel);

    long ibv_create_cq(long context, int entries, long cqContext, long channel, int vector);

    int ibv_destroy_cq(long cq);

    int ibv_get_cq_event(long channel, long[] cq, long[] cqContext);

    void ibv_ack_cq_events(long cq, int count);

    long ibv_create_qp(long pd, byte[] attributes);

    int ibv_modify_qp(long qp, byte[] attributes, int mask);

    int ibv_destroy_qp(long qp);

    long ibv_create_ah(long pd, byte[] attributes);

    int ibv_init_ah_from_wc(long context, int port, long completion, long grh, long attributes);

    int ibv_destroy_ah(long ah);

    String ibv_wc_status_str(int status);
}
