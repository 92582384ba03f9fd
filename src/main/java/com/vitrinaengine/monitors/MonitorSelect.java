package com.vitrinaengine.monitors;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.statement.Query;

/** Builds a query for monitors, which its SQL calls {@code m}. Each {@code rest} is the SQL that follows the conditions. */
public final class MonitorSelect {
    private final Handle handle;
    private final List<String> conditions = new ArrayList<>();
    private final Map<String, Object> values = new HashMap<>();

    public MonitorSelect(Handle handle) {
        this.handle = handle;
    }

    public static MonitorSelect active(Handle handle, long workspace) {
        return new MonitorSelect(handle).where("m.life = 'active' AND m.workspace = ?", workspace);
    }

    @CanIgnoreReturnValue
    public MonitorSelect where(String condition) {
        conditions.add(condition);
        return this;
    }

    /** The value stands for every question mark in the condition, even one within quotes. {@link Dialect#holds} has those, so use {@link #bind} with it. */
    @CanIgnoreReturnValue
    MonitorSelect where(String condition, Object value) {
        String name = "value" + conditions.size();
        return where(condition.replace("?", ":" + name)).bind(name, value);
    }

    @CanIgnoreReturnValue
    public MonitorSelect bind(String name, Object value) {
        values.put(name, value);
        return this;
    }

    @CanIgnoreReturnValue
    public MonitorSelect withIds(List<String> ids) {
        return where("m.id " + Dialect.of(handle).inTexts(), Json.write(ids));
    }

    Query query(String select, String rest) {
        return handle.createQuery(select + " WHERE " + String.join(" AND ", conditions) + " " + rest)
                .bindMap(values);
    }

    long count() {
        return query("SELECT COUNT(*) FROM monitors m", "").mapTo(long.class).one();
    }

    List<Long> serials(String rest) {
        return query("SELECT m.serial FROM monitors m", rest).mapTo(long.class).list();
    }

    List<MonitorRef> refs(String rest) {
        return query("SELECT m.id, m.name FROM monitors m", rest)
                .map(ConstructorMapper.of(MonitorRef.class))
                .list();
    }

    List<Monitor> monitors(String rest) {
        return query(MonitorRows.select(handle), rest)
                .map((row, context) -> MonitorRows.monitor(row))
                .list();
    }

    public ResultIterable<MonitorWithStatus> withStatus(String rest) {
        return query(MonitorRows.selectWithStatus(handle), rest).map((row, context) -> MonitorRows.withStatus(row));
    }
}
