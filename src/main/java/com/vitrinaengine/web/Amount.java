package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import java.util.Comparator;
import java.util.List;

/** A duration as a form shows it: a number, and a unit that is chosen beside it. */
public record Amount(String number, String unit) {
    /** Followed by a field's name, this names the control that holds the field's unit. */
    public static final String UNIT = "unit:";

    /**
     * Shows a duration in the largest unit that divides it evenly. Text that is not a duration is shown as typed.
     *
     * @param units the units to offer, the default first
     */
    public static Amount of(String typed, List<String> units) {
        try {
            long millis = Durations.parse(typed).toMillis();
            return units.stream()
                    .filter(unit -> millis > 0 && millis % length(unit) == 0)
                    .max(Comparator.comparing(Amount::length))
                    .map(unit -> new Amount(String.valueOf(millis / length(unit)), unit))
                    .orElse(new Amount(typed, units.get(0)));
        } catch (InvalidInput e) {
            return new Amount(typed, units.get(0));
        }
    }

    public static String word(String unit) {
        return switch (unit) {
            case "ms" -> t("milliseconds");
            case "s" -> t("seconds");
            case "m" -> t("minutes");
            case "h" -> t("hours");
            default -> t("days");
        };
    }

    /** The duration as text. A unit typed after the number overrides the unit that was chosen. */
    String text() {
        String plain = number.strip().replace(',', '.');
        return plain.matches("\\d{1,9}(\\.\\d{1,2})?") && unit.matches("ms|[smhd]")
                ? Durations.format(Durations.parse(plain + unit))
                : number;
    }

    private static long length(String unit) {
        return Durations.parse("1" + unit).toMillis();
    }
}
