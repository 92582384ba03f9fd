package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.monitors.spec.AlertOptions;
import com.vitrinaengine.monitors.spec.CheckSchedule;
import com.vitrinaengine.monitors.spec.MonitorLabels;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one row of the monitors table. A damaged column gets its standard value and is named in {@link Monitor#damage}. */
final class MonitorDecoder {
    /** The stored form of each kind's standard settings. Most monitors have these, and so need no JSON parsed or written. */
    private static final Map<CheckKind, String> STANDARD_SETTINGS = Maps.toMap(
            CheckKinds.ALL, kind -> Json.write(CheckSettings.standard(kind).document()));

    private final ResultSet row;
    private final List<String> damagedKeys = new ArrayList<>(0);
    private boolean allSettingsDamaged;

    MonitorDecoder(ResultSet row) {
        this.row = row;
    }

    /** The settings as the column {@code check_settings} stores them. */
    static String encode(CheckSettings settings) {
        return settings.given().isEmpty()
                ? requireNonNull(STANDARD_SETTINGS.get(settings.kind()))
                : Json.write(settings.document());
    }

    Monitor monitor() throws SQLException {
        String channels = row.getString("channel_names");
        Target url = read("url", () -> CheckKinds.restore(row.getString("url")), WebUrl.UNREADABLE);
        read("depends_on", () -> Dependencies.serials(row.getString("parents")), List.of());
        int interval =
                read("interval", this::intervalMinutes, CheckKinds.of(url).standardMinutes());
        Integer confirmAfter = confirmAfter();
        CheckSettings settings = settings(url);
        List<String> tags = read("tags", () -> strings(row.getString("tags")), List.of());
        List<String> locations = read("locations", () -> strings(row.getString("locations")), List.of());
        List<String> parents = strings(row.getString("parent_names"));
        MonitorSpec spec = new MonitorSpec(
                new MonitorLabels(row.getString("name"), row.getString("public_name"), tags),
                url,
                settings,
                new CheckSchedule(interval, confirmAfter, MonitorRows.slowAfter(row), locations),
                new AlertOptions(channels == null ? null : strings(channels), parents, row.getString("note")),
                row.getBoolean("paused"));
        Monitor.Life life = read("paused", () -> Columns.code(row, "life", Monitor.Life.class), Monitor.Life.ACTIVE);
        return new Monitor(
                row.getLong("serial"),
                row.getString("id"),
                row.getLong("workspace"),
                life,
                row.getBoolean("from_config"),
                row.getLong("revision"),
                spec,
                damage());
    }

    private int intervalMinutes() throws SQLException {
        int minutes = row.getInt("interval_minutes");
        Preconditions.checkState(minutes > 0 && minutes <= CheckSchedule.MAX_INTERVAL_MINUTES);
        return minutes;
    }

    /** A count that no release has allowed would keep the monitor from ever going down. */
    private @Nullable Integer confirmAfter() throws SQLException {
        long stored = row.getLong("confirm_after");
        if (stored < 0 || stored > CheckSchedule.MAX_CONFIRM_AFTER) {
            damagedKeys.add("confirm_after");
            return null;
        }
        return MonitorRows.chosenConfirmAfter(row);
    }

    private CheckSettings settings(Target url) throws SQLException {
        CheckKind kind = CheckKinds.of(url);
        String stored = row.getString("check_settings");
        if (stored.equals(STANDARD_SETTINGS.get(kind))) {
            return CheckSettings.standard(kind);
        }
        return Columns.orElse(() -> readableSettings(url, Json.MAPPER.readValue(stored, Map.class)), () -> {
            allSettingsDamaged = true;
            return CheckSettings.standard(kind);
        });
    }

    /** If the settings cannot be decoded together, each setting that cannot be decoded alone is left out. */
    private CheckSettings readableSettings(Target url, Map<?, ?> stored) throws SQLException {
        return Columns.orElse(() -> CheckSettings.decode(url, stored), () -> {
            for (Object key : stored.keySet()) {
                Map<?, ?> alone = Collections.singletonMap(key, stored.get(key));
                read(
                        String.valueOf(key),
                        () -> CheckSettings.decode(url, alone),
                        CheckSettings.standard(CheckKinds.of(url)));
            }
            return CheckSettings.decode(
                    url, Maps.filterKeys(stored, key -> !damagedKeys.contains(String.valueOf(key))));
        });
    }

    private @Nullable Phrase damage() {
        if (allSettingsDamaged) {
            return Phrase.of(
                    "The stored settings of this monitor are damaged, so it is not checked. Enter them again and save it, or delete it.");
        }
        return damagedKeys.isEmpty()
                ? null
                : Phrase.of(
                        "Some stored settings of this monitor are damaged, so it is not checked: {0}. Enter them again and save it, or delete it.",
                        String.join(", ", damagedKeys));
    }

    @CanIgnoreReturnValue
    private <T> T read(String key, Columns.Decoder<T> stored, T standard) throws SQLException {
        return Columns.orElse(stored, () -> {
            damagedKeys.add(key);
            return standard;
        });
    }

    static List<String> strings(String json) {
        return json.equals("[]") ? List.of() : List.of(Json.MAPPER.readValue(json, String[].class));
    }
}
