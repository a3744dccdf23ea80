package org.madrigal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource({"49151, 49151", "0xbfff, 49151", "010, 8", "' 7 ', 7", "65535, 65535"})
    void readsALidAsTheStockToolsDo(String text, int value) {
        assertThat(Lid.parse(text).value()).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "65536", "99999999999", "one", "1.5", "#10"})
    void refusesWhatIsNoLid(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Lid.parse(text)).withMessageContaining("LID");
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1, true", "49151, true", "49152, false", "65535, false"})
    void unicastLidsEndBelowTheMulticastRange(int value, boolean unicast) {
        assertThat(Lid.of(value).isUnicast()).isEqualTo(unicast);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0xb8599f0300fc6de4", "B8599F0300FC6DE4", "b859:9f03:00fc:6de4"})
    void readsAGuidWithItsTopBitSet(String text) {
        assertThat(Guid.parse(text)).hasToString("0xb8599f0300fc6de4").isGreaterThan(Guid.of(Long.MAX_VALUE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0x", "0x10000000000000000", "-1", "b859:9f03"})
    void refusesWhatIsNoGuid(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Guid.parse(text)).withMessageContaining("not a GUID");
    }

    @ParameterizedTest
    @CsvSource({
        "fe80:0000:0000:0000:0002:c903:007b:78b0, fe80::2:c903:7b:78b0",
        "0:0:0:0:0:0:0:0, ::",
        "1:0:2:3:4:5:6:7, 1:0:2:3:4:5:6:7",
        "1:0:0:2:0:0:3:4, 1::2:0:0:3:4",
        "FF12:401B:FFFF:0:0:0:0:0, ff12:401b:ffff::",
        "::ffff:192.0.2.1, ::ffff:c000:201"
    })
    void writesAGidInItsShortForm(String given, String written) {
        assertThat(Gid.parse(given)).hasToString(written).isEqualTo(Gid.parse(written));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "12", "fe80:::1", "1:2:3:4:5:6:7:8:9"})
    void refusesWhatIsNoGid(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Gid.parse(text)).withMessageContaining("not a GID");
    }

    @Test
    void aRouteKeepsPortsAbove127() {
        DirectedRoute route = DirectedRoute.parse("0, 1,200");

        assertThat(route).isEqualTo(DirectedRoute.of(1, 200)).hasToString("0,1,200");
        assertThat(route.port(2)).isEqualTo(200);
        assertThat(route.first(1)).isEqualTo(DirectedRoute.of(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1,2", "0,", "0,,1", "0,256", "0,-1", "0,#10"})
    void refusesWhatIsNoRoute(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> DirectedRoute.parse(text));
    }

    @Test
    void aRouteHasAtMost63Hops() {
        DirectedRoute longest = DirectedRoute.parse("0" + ",1".repeat(63));

        assertThatIllegalArgumentException().isThrownBy(() -> longest.then(1)).withMessageContaining("63 hops");
    }

    @ParameterizedTest
    @CsvSource({"0x01, 0x81", "0x02, 0x81", "0x05, 0x07", "0x06, 0x86", "0x12, 0x92"})
    void eachMethodKnowsItsResponse(int request, int response) {
        assertThat(Method.of(request).response().code()).isEqualTo(response);
        assertThat(Method.of(request).isResponse()).isFalse();
        assertThat(Method.of(response).isResponse()).isTrue();
    }

    @Test
    void theBitsOfAnInvalidFieldAreOneCode() {
        assertThat(Status.INVALID_VALUE).hasToString("0x001c (invalid field or modifier)");
        assertThat(new Status(0x0303)).hasToString("0x0303 (busy, redirect)");
    }

    @ParameterizedTest
    @CsvSource({
        "0x01, 64, 64, false",
        "0x03, 56, 200, true",
        "0x04, 64, 192, false",
        "0x06, 64, 192, true",
        "0x09, 24, 232, false",
        "0x30, 40, 216, true",
        "0x4f, 40, 216, true"
    })
    void eachClassKnowsWhereItsDataLies(int id, int offset, int length, boolean rmpp) {
        MadClass madClass = MadClass.of(id, 1);

        assertThat(madClass.headerLength()).isEqualTo(offset);
        assertThat(madClass.dataLength()).isEqualTo(length);
        assertThat(madClass.supportsRmpp()).isEqualTo(rmpp);
    }
}
