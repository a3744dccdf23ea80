package org.madrigal.microbenchmarks;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.Received;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.NodeRecord;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * An SA table from one host of the embedded fabric to another: the request, segmentation, ACKs, reassembly, and a
 * comparison of what came with what was sent. Both ends run on the benchmark's thread.
 */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class Rmpp extends Microbenchmark {
    /** 50 and 5,000 segments. */
    @Param({"10000", "1000000"})
    public int bytes;

    private TestFabric fabric;
    private Payload table;
    private Request<Received> request;

    @Setup
    public void open() {
        byte[] noise = new byte[bytes];
        new Random(1).nextBytes(noise);
        table = Payload.wrap(noise);
        MadAgent sa = () -> Routes.of(MadClass.SA).on(Method.GET_TABLE, exchange -> exchange.reply(table));
        fabric = TestFabric.open("sim:fat-tree?k=4", sa);
        Mad getTable =
                Mad.builder(MadClass.SA, Method.GET_TABLE, NodeRecord.TYPE.id()).build();
        request = Request.of(getTable).to(fabric.lid("host-00016")).retries(0);
    }

    @TearDown
    public void close() {
        check(fabric.drops().isEmpty(), "no packet dropped");
        fabric.close();
    }

    @Benchmark
    public void transfer() {
        check(fabric.call(request).mad().data().equals(table), "the table as it was sent");
    }
}
