package com.vitrinaengine.importer.kuma;

import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.history.ImportedHistory;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Translation;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Sqlite;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** Reads kuma.db, of version 1 or 2, into the shape of version 1's JSON backup. Columns are taken as they are found. */
public final class KumaDatabase {
    private static final int CHARACTERS_PER_VALUE = 32;
    private static final int MAX_HISTORY_ROWS = 5_000_000;

    private final Handle handle;
    private final InputBudget budget = new InputBudget();

    private KumaDatabase(Handle handle) {
        this.handle = handle;
    }

    public static ImportPlan read(Path file) {
        try {
            return Sqlite.inspect(file, handle -> {
                KumaDatabase database = new KumaDatabase(handle);
                return Kuma.read(database.backup(), database.history());
            });
        } catch (JdbiException e) {
            throw InvalidInput.of(
                    "The database cannot be read: {0}. Stop Uptime Kuma, and copy kuma.db again.",
                    Database.describe(e));
        }
    }

    private Node backup() {
        if (!hasTable("monitor")) {
            throw new InvalidInput(
                    hasTable("monitors")
                            ? Phrase.of("This is a database of Vitrina's own. Use export or backup on it.")
                            : Phrase.of(
                                    "This SQLite database is not Uptime Kuma's: it has no table named monitor. If Kuma is running, stop it before copying the file."));
        }
        String zone = rowsBy("key", "setting").get("serverTimezone").stream()
                .map(it -> it.getOrDefault("value", "").replace("\"", ""))
                .findAny()
                .orElse("");
        return Node.of(Map.of(
                "serverTimezone",
                zone,
                "notificationList",
                rows("notification"),
                "maintenanceList",
                windows(),
                "statusPageList",
                pages(),
                "monitorList",
                monitors()));
    }

    private List<Map<String, Object>> windows() {
        var monitors = rowsBy("maintenance_id", "monitor_maintenance");
        var pages = rowsBy("maintenance_id", "maintenance_status_page");
        return rows("maintenance").stream()
                .map(window -> with(window, "monitors", monitors.get(id(window))))
                .map(window -> with(window, "pages", pages.get(id(window))))
                .toList();
    }

    private List<Map<String, Object>> pages() {
        var domains = rowsBy("status_page_id", "status_page_cname");
        var incidents = rowsBy("status_page_id", "incident");
        var groups = rowsBy("status_page_id", "group");
        var shown = rowsBy("group_id", "monitor_group");
        Function<Map<String, String>, Object> withMonitors = group -> with(group, "monitors", shown.get(id(group)));
        return rows("status_page").stream()
                .map(page -> with(page, "domains", domains.get(id(page))))
                .map(page -> with(page, "incidents", incidents.get(id(page))))
                .map(page -> with(
                        page,
                        "groups",
                        groups.get(id(page)).stream().map(withMonitors).toList()))
                .toList();
    }

    private List<Map<String, Object>> monitors() {
        var tags = rowsBy("id", "tag");
        var tagLinks = rowsBy("monitor_id", "monitor_tag");
        var channelLinks = rowsBy("monitor_id", "monitor_notification");
        return rows("monitor").stream()
                .map(monitor -> {
                    List<Map<String, Object>> ownTags = new ArrayList<>();
                    for (Map<String, String> link : tagLinks.get(id(monitor))) {
                        tags.get(link.getOrDefault("tag_id", ""))
                                .forEach(tag -> ownTags.add(with(tag, "value", link.getOrDefault("value", ""))));
                    }
                    Map<String, Boolean> channels = new HashMap<>();
                    channelLinks
                            .get(id(monitor))
                            .forEach(link -> channels.put(link.getOrDefault("notification_id", ""), true));
                    return with(with(monitor, "tags", ownTags), "notificationIDList", channels);
                })
                .toList();
    }

    /** By the monitor's id. Version 1 keeps every check; version 2 keeps the changes, and counts for each day. */
    private Map<String, ImportedHistory> history() {
        Map<String, KumaHistory> all = new HashMap<>();
        if (hasTable("heartbeat")) {
            readHistory(
                    "SELECT monitor_id, unixepoch(time), status FROM heartbeat WHERE important AND unixepoch(time) > 0",
                    all,
                    (past, row) -> past.changed(second(row, 2), row.getInt(3)));
            readHistory(
                    "SELECT monitor_id, unixepoch(MIN(time)), unixepoch(MAX(time)), SUM(status = 1), SUM(status IN (0, 2)) FROM heartbeat WHERE unixepoch(time) > 0 GROUP BY monitor_id, date(time)",
                    all,
                    (past, row) -> {
                        past.checked(second(row, 2), second(row, 3));
                        past.counted(second(row, 2), row.getDouble(4), row.getDouble(5));
                    });
        }
        if (hasTable("stat_daily")) {
            readHistory(
                    "SELECT monitor_id, timestamp, up, down FROM stat_daily WHERE timestamp BETWEEN 1 AND 1e11 AND up >= 0 AND down >= 0",
                    all,
                    (past, row) -> past.counted(second(row, 2), row.getDouble(3), row.getDouble(4)));
        }
        return Maps.transformValues(all, KumaHistory::toHistory);
    }

    private interface RowReader {
        void read(KumaHistory past, ResultSet row) throws SQLException;
    }

    /** @param query whose first column is the monitor's id */
    private void readHistory(String query, Map<String, KumaHistory> all, RowReader reader) {
        handle.select(query).reduceResultSet(0, (count, row, context) -> {
            if (count == MAX_HISTORY_ROWS) {
                throw InvalidInput.of(
                        "Its history has more than the limit of {0}. Shorten it in Uptime Kuma's settings.",
                        Phrase.count(MAX_HISTORY_ROWS, "item"));
            }
            budget.countValues(1);
            reader.read(all.computeIfAbsent(String.valueOf(row.getString(1)), id -> new KumaHistory()), row);
            return count + 1;
        });
    }

    private static Instant second(ResultSet row, int column) throws SQLException {
        return Instant.ofEpochSecond(row.getLong(column));
    }

    private static String id(Map<String, ?> row) {
        return Objects.toString(row.get("id"), "");
    }

    /** A copy of the row with one more key. Its values count against the budget again, since a repeated id multiplies them. */
    private Map<String, Object> with(Map<String, ?> row, String key, Object value) {
        budget.countValues(value instanceof List<?> rows ? 1 + rows.size() : 1);
        Map<String, Object> more = new HashMap<>(row);
        more.put(key, value);
        return more;
    }

    private ListMultimap<String, Map<String, String>> rowsBy(String column, String table) {
        return Multimaps.index(rows(table), row -> row.getOrDefault(column, ""));
    }

    /** Only a plain table counts: a view could compute for ever. */
    private boolean hasTable(String table) {
        return handle.select(
                        "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND name = ? AND sql LIKE 'CREATE TABLE%')",
                        table)
                .mapTo(boolean.class)
                .one();
    }

    private List<Map<String, String>> rows(String table) {
        if (!hasTable(table)) {
            return List.of();
        }
        List<Map<String, String>> rows = handle.select(
                        "SELECT * FROM \"" + table + "\" LIMIT ?", Translation.MAX_ITEMS + 1)
                .map((row, context) -> values(row))
                .list();
        Translation.requireFew(rows.size());
        return rows;
    }

    /** Nulls are left out, except in auth_method: a missing column there means a version of Kuma without that switch. */
    private Map<String, String> values(ResultSet row) throws SQLException {
        Map<String, String> values = new HashMap<>();
        ResultSetMetaData columns = row.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            String value = row.getString(i);
            if (value != null || columns.getColumnName(i).equals("auth_method")) {
                values.put(columns.getColumnName(i), Strings.nullToEmpty(value));
                budget.countValues(1 + Strings.nullToEmpty(value).length() / CHARACTERS_PER_VALUE);
            }
        }
        return values;
    }
}
