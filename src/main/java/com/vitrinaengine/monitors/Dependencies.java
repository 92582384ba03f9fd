package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Cycles;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Which monitors depend on which. Parents are kept by serial, so that a rename breaks nothing. */
public final class Dependencies {
    private Dependencies() {}

    /** Replaces the parents of each monitor in the map, and refuses a cycle. */
    static void link(Handle handle, long workspace, Map<Long, List<String>> wanted, boolean inConfig) {
        if (wanted.isEmpty()) {
            return;
        }
        MonitorNames names = new MonitorNames(
                handle,
                workspace,
                wanted.values().stream().flatMap(List::stream).collect(Collectors.toSet()));
        Rows.write(
                handle,
                "UPDATE monitors SET parents = ? WHERE serial = ?",
                wanted.entrySet(),
                child -> Rows.of(
                        Json.write(child.getValue().stream()
                                .map(word ->
                                        names.get("depends_on", word, inConfig).serial())
                                .distinct()
                                .toList()),
                        child.getKey()));
        Map<Long, List<Long>> parents = new LinkedHashMap<>();
        Map<Long, String> named = new HashMap<>();
        handle.select(
                        "SELECT serial, name, parents FROM monitors WHERE life = 'active' AND workspace = ? AND parents <> '[]' ORDER BY serial",
                        workspace)
                .reduceResultSet(parents, (all, row, context) -> {
                    all.put(row.getLong("serial"), parents(row));
                    named.put(row.getLong("serial"), row.getString("name"));
                    return all;
                });
        Cycles.find(parents).ifPresent(cycle -> {
            throw new InvalidInput(
                    "depends_on",
                    Cycles.describe(cycle.stream()
                            .map(serial -> requireNonNull(named.get(serial)))
                            .toList()));
        });
    }

    static List<String> parentIds(Handle handle, long monitor) {
        return handle.select(
                        "SELECT o.id FROM monitors m, monitors o WHERE m.serial = ? AND o.life || '' = 'active' AND o.serial "
                                + Dialect.of(handle)
                                        .inNumbers(Dialect.of(handle).listIn("m.parents")),
                        monitor)
                .mapTo(String.class)
                .list();
    }

    /** Empty if the row's list is damaged. */
    public static List<Long> parents(ResultSet row) throws SQLException {
        return Columns.orElse(() -> serials(row.getString("parents")), List::of);
    }

    static List<Long> serials(String json) {
        return json.equals("[]") ? List.of() : List.of(Json.MAPPER.readValue(json, Long[].class));
    }
}
