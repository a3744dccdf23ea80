package org.madrigal.topology.internal.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostListTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gpu[008-011]|gpu008 gpu009 gpu010 gpu011", "n[9-10,01],login1|n9 n10 n01 login1",
                "r[1-2]n[1-2]-ib|r1n1-ib r1n2-ib r2n1-ib r2n2-ib", "a b,,a|a b"
            })
    void aListIsExpandedAsSlurmDoes(String list, String hosts) {
        assertThat(String.join(" ", HostList.expand(list))).isEqualTo(hosts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gpu[1-4|do not pair",
                "a,gpu1]|do not pair",
                "gpu[4-1]|'4-1'",
                "gpu[]|no number",
                "gpu[a-c]|'a-c'",
                ",|no host list",
                "n[0-999999999]|at most 65536",
                "a[1-300]b[1-300]|at most 65536"
            })
    void aWrongListIsRefused(String list, String cause) {
        assertThatThrownBy(() -> HostList.expand(list))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }
}
