package com.vitrinaengine.monitors.spec;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.MessageCatalog;
import com.vitrinaengine.core.Phrase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemedyChangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USE_HTTP | https://a.example/x | {url=http://a.example:443/x}
            USE_HTTPS | http://a.example:8443/x | {url=https://a.example:8443/x}
            USE_STARTTLS | smtps://a.example:587 | {url=smtp://a.example:587}
            SKIP_STARTTLS | imap://a.example | {starttls=false}
            USE_HTTPS | https://a.example/ | none
            USE_STARTTLS | tls://a.example:587 | none
            SKIP_STARTTLS | imaps://a.example | none
            EXPECT_401 | tcp://a.example:22 | none
            """)
    void aRemedyChangesOnlyAMonitorThatItCanHelp(Remedy remedy, String url, String changes) {
        assertThat(remedy.changes(MonitorSpec.named(CheckKinds.parse(url)))
                        .map(Object::toString)
                        .orElse("none"))
                .isEqualTo(changes);
    }

    @Test
    void everyRemedyIsAdvisedByAMessageOfTheCatalog() {
        assertThat(MessageCatalog.ENGLISH.patterns().keySet().stream()
                        .flatMap(id -> Remedy.advisedBy(new Phrase(id, List.of())).stream()))
                .containsOnly(Remedy.values());
    }
}
