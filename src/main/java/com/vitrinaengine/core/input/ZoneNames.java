package com.vitrinaengine.core.input;

import com.vitrinaengine.core.Names;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The time zones that are named after a place, like Europe/Paris. */
public final class ZoneNames {
    public static final List<String> OFFERED = ZoneId.getAvailableZoneIds().stream()
            .filter(name -> name.matches("UTC|(A[a-z]+|Europe|Indian|Pacific)/.*"))
            .sorted()
            .toList();

    private ZoneNames() {}

    /** The zone of a city like Paris or São Paulo. Empty unless all zones of that name have the same rules. */
    static Optional<ZoneId> ofCity(String city) {
        String folded = Names.fold(city);
        List<ZoneId> zones = OFFERED.stream()
                .filter(name ->
                        Names.fold(name.substring(name.lastIndexOf('/') + 1)).equals(folded))
                .map(ZoneId::of)
                .toList();
        return zones.stream().map(ZoneId::getRules).distinct().count() == 1
                ? Optional.of(zones.get(0))
                : Optional.empty();
    }
}
