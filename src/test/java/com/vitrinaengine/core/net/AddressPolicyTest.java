package com.vitrinaengine.core.net;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.net.Inet6Address;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The policy as a pure function: nothing here opens a socket. */
class AddressPolicyTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            93.184.216.34, true, true
            2606:2800:220:1::1, true, true
            64:ff9b::5db8:d822, true, true
            172.32.0.1, true, true
            127.0.0.1, true, false
            ::1, true, false
            10.1.2.3, true, false
            172.31.255.255, true, false
            192.168.0.1, true, false
            100.64.0.1, true, false
            fd12::1, true, false
            ::ffff:10.0.0.1, true, false
            64:ff9b::a00:1, true, false
            2002:7f00:1::, true, false
            169.254.169.254, false, false
            64:ff9b::a9fe:a9fe, false, false
            100.100.100.200, false, false
            fd00:ec2::254, false, false
            fe80::1, false, false
            0.0.0.0, false, false
            ::, false, false
            224.0.0.1, false, false
            255.255.255.255, false, false
            ff02::1, false, false
            """)
    void decidesByWhereAnAddressLeads(String address, boolean operator, boolean others) {
        assertThat(AddressPolicy.OPERATOR.allows(InetAddresses.forString(address)))
                .isEqualTo(operator);
        assertThat(AddressPolicy.PUBLIC.allows(InetAddresses.forString(address)))
                .isEqualTo(others);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            http://a.example/page?x=1, true
            https://A.example./%70age, true
            https://a.example/other/../page, true
            https://a.example/page/, true
            https://a.example:8443/page, false
            https://www.a.example/page, false
            """)
    void anOptOutCoversEverySpellingOfItsUrl(String url, boolean covered) {
        assertThat(OptOutScope.ofUrl(WebUrl.parse("https://a.example/page")).covers(WebUrl.parse(url)))
                .isEqualTo(covered);
    }

    @Test
    void aUnionAllowsWhatEitherPolicyAllows() {
        AddressPolicy office = new AddressPolicy(false, AddressRange.of("10.0.0.0/8"), true);
        AddressPolicy both = new AddressPolicy(true, office.ranges(), true);

        assertThat(office.union(AddressPolicy.PUBLIC)).isEqualTo(both);
        assertThat(AddressPolicy.PUBLIC.union(office)).isEqualTo(both);
    }

    @Test
    void aUnionGrantsNothingThatNeitherPolicyGrants() {
        assertThat(ranges(false, "10.0.0.0/8").union(ranges(false, "10.0.0.0/8", "fd00::/8")))
                .isEqualTo(ranges(false, "10.0.0.0/8", "fd00::/8"));
    }

    @Test
    void anIntersectionKeepsTheNarrowerOfNestedRanges() {
        assertThat(ranges(true, "10.0.0.0/8", "192.168.1.0/24", "172.16.0.0/12", "fd00::/8")
                        .intersection(ranges(true, "10.0.0.0/16", "192.168.0.0/16", "fd00::/8")))
                .isEqualTo(ranges(true, "10.0.0.0/16", "192.168.1.0/24", "fd00::/8"));
    }

    @Test
    void anIntersectionIsPublicOnlyIfBothPoliciesAre() {
        InetAddress address = InetAddresses.forString("93.184.216.34");

        assertThat(ranges(false).intersection(AddressPolicy.PUBLIC).allows(address))
                .isFalse();
        assertThat(AddressPolicy.PUBLIC.intersection(ranges(false)).allows(address))
                .isFalse();
    }

    @Test
    void aMappedAddressThatStayedIpv6IsJudgedAsIpv4() throws Exception {
        byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 10, 0, 0, 1};

        assertThat(AddressPolicy.machine(Inet6Address.getByAddress(null, mapped, -1)))
                .isEqualTo(InetAddresses.forString("10.0.0.1"));
    }

    @ParameterizedTest
    @CsvSource({
        "2002:a00:1::, 10.0.0.1",
        "::ff00:a00:1, ::ff00:a00:1",
        "::ff:a00:1, ::ff:a00:1",
        "1::ffff:a00:1, 1::ffff:a00:1"
    })
    void onlyAnAddressThatCarriesAnotherIsUnwrapped(String address, String machine) {
        assertThat(AddressPolicy.machine(InetAddresses.forString(address))).isEqualTo(InetAddresses.forString(machine));
    }

    private static AddressPolicy ranges(boolean publicToo, String... ranges) {
        return new AddressPolicy(publicToo, AddressRange.of(ranges));
    }
}
