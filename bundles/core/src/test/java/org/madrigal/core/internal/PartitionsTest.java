package org.madrigal.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.core.internal.Rig.PEER;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.Request;

class PartitionsTest {
    private static Rig withTable(String table) {
        return new Rig(driver ->
                driver.pKeys = Stream.of(table.split(" ")).map(Integer::decode).toList());
    }

    @ParameterizedTest
    @CsvSource({"0xffff, 0", "0x8001 0 0xffff, 2", "0x7fff 0xffff, 1", "0x8001 0x7fff, 1", "0x8001, 0"})
    void aLidIsReachedInTheDefaultPartitionAsAFullMemberIfPossible(String table, int index) {
        Rig rig = withTable(table);

        var unused = rig.send(Rig.request().to(PEER.lid()));

        assertThat(rig.driver.last().destination().pKeyIndex()).isEqualTo(index);
    }

    @Test
    void anAddressKeepsItsIndexUnlessThatIs0AndTheDefaultPartitionIsAskedFor() {
        Rig rig = withTable("0x8001 0x8002 0xffff");

        List.of(
                        Rig.request().to(PEER.lid()).to(PEER),
                        Rig.request().toDefaultPartition(PEER.withPKeyIndex(1)),
                        Rig.request()
                                .toDefaultPartition(PEER)
                                .retries(1)
                                .seeingBusy()
                                .modifier(1))
                .forEach(rig::send);

        assertThat(rig.driver.sent)
                .extracting(sent -> sent.destination().pKeyIndex())
                .containsExactly(0, 1, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0xffff        | true  | of 1000 ms
            0x7fff        | true  | fake0/1 is a limited member of partition 0x7fff, which only full members answer
            0x8001        | true  | fake0/1 is not in the default partition
            0x8001 0xffff | false | P_Key index 0 of fake0/1 is not the default partition
            """)
    void aTimeoutSaysWhatTheTableMayHaveToDoWithIt(String table, boolean byLid, String ending) {
        Rig rig = withTable(table);
        Request<?> request = Rig.request().to(byLid ? PEER.lid() : PEER);

        var response = rig.send(request);
        rig.advanceMillis(3000);

        assertThat(Rig.failureOf(response)).hasMessageEndingWith(ending);
    }
}
