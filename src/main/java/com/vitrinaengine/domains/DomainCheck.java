package com.vitrinaengine.domains;

import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.Checker;
import com.vitrinaengine.check.PassiveKind;
import com.vitrinaengine.check.WarningSettings;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.core.input.Days;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.Target;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The URL and the settings of a domain's monitor. {@link DomainService} runs these monitors. */
public final class DomainCheck extends PassiveKind {
    static final String ID = "domain";

    private static final Setting EXPIRES_ON = Setting.text(
            "expires_on",
            "Expires on",
            "Like 2027-03-01. It is used only where the registry gives no date, as for .de, .eu and .nl.",
            DomainCheck::parseDay);

    public DomainCheck() {
        super(
                ID,
                new Description(
                        "Domain",
                        "Warns before a domain's registration expires. The registry is asked once a day.",
                        "example.com"),
                CheckSettings.TIMEOUT,
                EXPIRES_ON,
                WarningSettings.IGNORE_WARNINGS);
    }

    static @Nullable LocalDate expiresOn(CheckSettings settings) {
        String text = settings.text(EXPIRES_ON);
        return text == null ? null : LocalDate.parse(text);
    }

    @Override
    public int standardMinutes() {
        return 24 * 60;
    }

    @Override
    public List<AddressField> addressFields() {
        return List.of(new AddressField("url", "Domain", List.of()));
    }

    @Override
    public String url(UnaryOperator<String> typed) {
        return ID + ":" + typed.apply("url").replaceFirst("(?i)^domain:", "");
    }

    @Override
    public Phrase caveat(CheckSettings given) {
        return Phrase.of(
                "Up means only that the registration has not expired. This monitor checks neither the domain's DNS nor its site.");
    }

    @Override
    public List<Warning.Code> warnings() {
        return List.of(Warning.Code.RENEWAL_UNCONFIRMED);
    }

    @Override
    public List<Setting> factsOfTarget() {
        return List.of(EXPIRES_ON);
    }

    @Override
    protected Target parse(String typed) {
        return DomainName.parse(typed).target();
    }

    @Override
    protected Target restore(String normal) {
        return DomainName.ofUrl(normal).target();
    }

    @Override
    public Optional<Checker> commandLineChecker() {
        return Optional.of(new CommandLineLookup());
    }

    private static String parseDay(String typed) {
        return Days.parse(typed, EnumSet.allOf(Days.Order.class)).toString();
    }
}
