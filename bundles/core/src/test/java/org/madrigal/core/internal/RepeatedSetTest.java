package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.ATTRIBUTE;
import static org.madrigal.core.internal.Rig.VENDOR;
import static org.madrigal.core.internal.Rig.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadClient;
import org.madrigal.api.QpType;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;

class RepeatedSetTest {
    private final Rig rig = new Rig();
    private final List<Exchange> executed = new ArrayList<>();
    private final MadAgent counting = onSet(exchange -> exchange.reply(text("run " + executed.size())));

    @Test
    void retriesThatWaitedDuringASwapRunOnce() {
        rig.deploy(counting, Serves.NAME, "a").run();
        rig.receive(set(7));
        rig.receive(set(7));
        rig.receive(set(7));

        rig.deploy(counting, Serves.NAME, "a");

        assertThat(replies()).containsExactly("run 1");
        assertThat(rig.drops()).containsEntry("repeated-set", 2L);
    }

    @Test
    void aRepeatGetsTheFirstReplyEvenFromAnotherVersion() {
        Runnable old = rig.deploy(counting, Serves.NAME, "a");
        rig.receive(set(7));
        old.run();
        rig.deploy(counting, Serves.NAME, "a");

        rig.receive(set(7));

        assertThat(replies()).containsExactly("run 1", "run 1");
    }

    @Test
    void anotherIdSenderOrContentIsAnotherRequest() {
        rig.deploy(counting);

        rig.receive(set(7));
        rig.receive(set(8));
        rig.receive(set(7), Address.gsi(Lid.of(13)), 1);
        rig.receive(set(7).toBuilder().data(text("other")).build());
        rig.receive(set(7).with(Header.ATTRIBUTE_MODIFIER, 1));

        assertThat(executed).hasSize(5);
    }

    @Test
    void aSenderThatLeavesTheIdAtZeroIsNeverTakenToRepeat() {
        rig.deploy(counting);

        rig.receive(set(0));
        rig.receive(set(0));

        assertThat(executed).hasSize(2);
    }

    @Test
    void aSetWhoseHandlerThrewIsNotRunAgain() {
        rig.deploy(onSet(exchange -> {
            throw new IllegalStateException("half done");
        }));

        rig.receive(set(7));
        rig.receive(set(7));

        assertThat(executed).hasSize(1);
    }

    @Test
    void aSetThatWasUnclaimedOrToldBusyMayComeAgain() {
        rig.receive(set(7));
        rig.deploy(onSet(exchange -> exchange.refuse(executed.size() == 1 ? Status.BUSY : Status.INVALID_VALUE)));

        IntStream.range(0, 3).forEach(i -> rig.receive(set(7)));

        assertThat(rig.driver.mads())
                .map(Mad::status)
                .containsExactly(Status.UNSUPPORTED_ATTRIBUTE, Status.BUSY, Status.INVALID_VALUE, Status.INVALID_VALUE);
        assertThat(executed).hasSize(2);
    }

    @Test
    void aReplyThatWasPostedThroughAClientIsRepeatedToo() {
        MadClient client = rig.port.register(QpType.GSI, ending -> {});
        rig.deploy(onSet(exchange -> {
            Mad reply = exchange.request().response().data(text("posted")).build();
            client.post(List.of(new MadClient.Send(1, Request.of(reply).to(Rig.PEER))));
        }));

        rig.receive(set(7));
        rig.receive(set(7));

        assertThat(replies()).containsExactly("posted", "posted");
        assertThat(executed).hasSize(1);
    }

    @Test
    void aReplyIsRememberedForAMinute() {
        rig.deploy(counting);
        rig.receive(set(7));

        rig.advanceMillis(59_000);
        rig.receive(set(7));
        rig.advanceMillis(2_000);
        rig.receive(set(7));

        assertThat(replies()).containsExactly("run 1", "run 1", "run 2");
    }

    @Test
    void pastTheLimitTheOldestReplyIsForgotten() {
        rig.deploy(counting);
        IntStream.rangeClosed(1, 65_537).forEach(id -> rig.receive(set(id)));

        rig.receive(set(2));
        assertThat(executed).hasSize(65_537);
        rig.receive(set(1));
        assertThat(executed).hasSize(65_538);
    }

    @Test
    void ourOwnSetKeepsItsIdAfterBusySoThatThePeerCanKnowIt() {
        var response = rig.send(Request.of(set(0)).to(Rig.PEER));
        rig.answer(rig.driver.last(), Status.BUSY);
        rig.advanceMillis(10);
        rig.answer(rig.driver.last());

        assertThat(response).isCompleted();
        assertThat(rig.driver.mads())
                .hasSize(2)
                .map(Mad::transactionId)
                .containsOnly(rig.driver.last().mad().transactionId());
    }

    private MadAgent onSet(Routes.Handler handler) {
        return () -> Routes.of(VENDOR).onSet(ATTRIBUTE, exchange -> {
            executed.add(exchange);
            handler.handle(exchange);
        });
    }

    private List<String> replies() {
        return rig.driver.mads().stream().map(Rig::textOf).toList();
    }

    private static Mad set(long id) {
        return Mad.builder(VENDOR, Method.SET, ATTRIBUTE).build().with(Header.TRANSACTION_ID, id);
    }
}
