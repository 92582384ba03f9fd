package com.vitrinaengine.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class UrlsTest {
    @Test
    void aBackslashCannotHideThePort() {
        assertThatThrownBy(() -> CheckKinds.parse("tcp://db.test\\main:5432")).hasMessageContaining("no path");
    }

    @Test
    void anAddressInAnySpellingIsNoNameToLookUp() {
        assertThatThrownBy(() -> CheckKinds.parse("dns:0x7f.1")).hasMessageContaining("Give the name");
    }

    @Test
    void anInvisibleCharacterBeforeTheSchemeIsPassedOver() {
        assertThat(CheckKinds.parse("\177tcp://db.test:22")).hasToString("tcp://db.test:22");
    }

    @Test
    void aBackslashCannotCutTheNameToLookUp() {
        assertThatThrownBy(() -> CheckKinds.parse("dns:a\\b.test")).hasMessageContaining("Give the name");
    }
}
