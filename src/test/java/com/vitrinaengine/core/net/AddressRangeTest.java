package com.vitrinaengine.core.net;

import static com.google.common.net.InetAddresses.forString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.InvalidInput;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRangeTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            10.0.0.0/8, 10.255.255.255, true
            10.0.0.0/8, 11.0.0.0, false
            192.0.2.128/25, 192.0.2.255, true
            192.0.2.128/25, 192.0.2.127, false
            192.0.2.7, 192.0.2.7, true
            192.0.2.7/32, 192.0.2.6, false
            0.0.0.0/0, 192.0.2.7, true
            0.0.0.0/0, ::1, false
            fc00::/7, fd00::1, true
            """)
    void containsTheAddressesOfItsFamilyWithItsPrefix(String range, String address, boolean contained) {
        assertThat(AddressRange.anyContains(
                        AddressRange.of(range), forString(address).getAddress()))
                .isEqualTo(contained);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop.example", "10.0.0.0/33", "10.0.0.0/-1", "10.0.0.0/", "::/129", "fe80::1%1/64"})
    void refusesWhatIsNoRange(String typed) {
        assertThatThrownBy(() -> AddressRange.parse(typed)).isInstanceOf(InvalidInput.class);
    }

    @Test
    void aListIsStoredAsOneTextAndReadBack() {
        List<AddressRange> ranges = AddressRange.of("10.0.0.0 / 8", "FD00::1");

        assertThat(AddressRange.join(ranges)).isEqualTo("10.0.0.0/8 fd00::1/128");
        assertThat(AddressRange.split(AddressRange.join(ranges))).isEqualTo(ranges);
        assertThat(AddressRange.split("")).isEmpty();
    }

    @Test
    void rangesOfDifferentLengthsDiffer() {
        assertThat(AddressRange.parse("10.0.0.0/8")).isNotEqualTo(AddressRange.parse("10.0.0.0/9"));
    }
}
