package com.vitrinaengine.monitors;

import java.sql.ResultSet;
import java.sql.SQLException;

/** As much of a monitor as a link to it needs. */
public record MonitorRef(String id, String name) {
    static MonitorRef read(ResultSet row) throws SQLException {
        return new MonitorRef(row.getString("id"), row.getString("name"));
    }
}
