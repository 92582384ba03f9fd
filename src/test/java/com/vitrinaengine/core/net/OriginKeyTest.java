package com.vitrinaengine.core.net;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OriginKeyTest {
    @Test
    void everyStoredSpellingIsReadBack() {
        Map.of(
                        "https://shop.example", new OriginKey(null, "https://shop.example", null),
                        "office tcp://db.lan", new OriginKey("office", "tcp://db.lan", null),
                        "http://shop.example:81 192.0.2.7",
                                new OriginKey(null, "http://shop.example:81", InetAddresses.forString("192.0.2.7")),
                        "office https://[fd00::1] fd00::2",
                                new OriginKey("office", "https://[fd00::1]", InetAddresses.forString("fd00::2")))
                .forEach((stored, key) -> {
                    assertThat(OriginKey.parse(stored)).isEqualTo(key);
                    assertThat(key).hasToString(stored);
                });
    }
}
