package org.madrigal.settings.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTest {
    @ParameterizedTest
    @CsvSource({
        "tlsCertificate, sslCertificate, true",
        "tlsKey, ssl_key, true",
        "loginOnLoopback, requireLogin, true",
        "loginOnLoopback, connections, false",
        "tlsKey, timeout, false"
    })
    void anotherServersNameForAGuardIsTakenAsMeantForIt(String guard, String typed, boolean meant) {
        var setting = new Setting(guard, null, false, true, false, false);

        assertThat(setting.isMeantBy(typed, "yes")).isEqualTo(meant);
    }
}
