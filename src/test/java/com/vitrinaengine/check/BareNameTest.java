package com.vitrinaengine.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is typed in place of a monitor's URL. */
class BareNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            domain:a.example | B.example/ | domain:b.example
            tcp://a.example:22 | b.example | tcp://b.example:22
            tcp://a.example:22 | b.example:2222 | tcp://b.example:2222
            tcp://a.example:22 | 2001:db8::1 | tcp://[2001:db8::1]:22
            tcp://a.example:22 | fe80::1 | tcp://[fe80::1]:22
            tcp://a.example:22 | smtp:25 | tcp://smtp:25
            tls://a.example:636 | b.example | tls://b.example:636
            smtp://a.example:587 | b.example | smtp://b.example:587
            imaps://a.example | b.example | imaps://b.example
            ping://a.example | 192.0.2.1 | ping://192.0.2.1
            ping://a.example | 2001:db8::1 | ping://[2001:db8::1]
            dns:a.example?type=MX | b.example | dns:b.example?type=MX
            dns://192.0.2.53/a.example?type=MX | b.example?type=TXT | dns://192.0.2.53/b.example?type=TXT
            tcp://a.example:22 | https://b.example | https://b.example/
            tcp://a.example:22 | domain:b.example | domain:b.example
            http://a.example:8080/health | b.example | https://b.example/
            """)
    void onlyASchemeChangesTheKind(String before, String typed, String after) {
        assertThat(CheckKinds.parseInPlaceOf(CheckKinds.parse(before), typed)).hasToString(after);
    }

    @ParameterizedTest
    @CsvSource({"tcp://a.example:22", "domain:a.example", "ping://a.example"})
    void aPathIsRefusedInsteadOfMakingAWebUrl(String before) {
        assertThatThrownBy(() -> CheckKinds.parseInPlaceOf(CheckKinds.parse(before), "b.example/health"))
                .hasMessageContaining("path");
    }
}
