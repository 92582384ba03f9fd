package com.vitrinaengine.store.migrations;

import java.util.Locale;
import java.util.regex.Pattern;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.jdbi.v3.core.Jdbi;

/**
 * A monitor's name follows its URL while it is the name that the URL would get. Releases before 0.3.0 left the query
 * out of such names, so this adds it, without the values that look like credentials.
 */
public final class V21__Add_queries_to_automatic_names extends BaseJavaMigration {
    private static final Pattern CREDENTIAL = Pattern.compile(
            "(?i)([?&;])([\\w-]{0,20}(?:token|(?:api|access|auth|secret|cron|[_-])key|secret|password|passwd|credential|signature)|key|auth|pass|pwd|sig|jwt)=[^&]+");
    private static final int LONGEST_NAME = 100;

    private record Named(long serial, String name, String hostAndTarget) {}

    @Override
    public void migrate(Context context) {
        Jdbi.create(context.getConnection()).useHandle(handle -> {
            for (Named monitor : handle.select(
                            "SELECT serial, name, url FROM monitors WHERE NOT from_config AND url LIKE ?", "http%?%")
                    .map((row, unused) -> new Named(
                            row.getLong(1), row.getString(2), row.getString(3).replaceFirst("https?://", "")))
                    .list()) {
                String url = monitor.hostAndTarget();
                if (monitor.name().equals(url.replaceFirst("/?\\?.*", ""))) {
                    int query = url.indexOf('?');
                    String whole = url.substring(0, query)
                            + CREDENTIAL.matcher(url.substring(query)).replaceAll("$1$2=…");
                    String name = whole.length() > LONGEST_NAME ? whole.substring(0, LONGEST_NAME - 1) + "…" : whole;
                    handle.execute(
                            "UPDATE monitors SET name = ?, folded_name = ? WHERE serial = ?",
                            name,
                            name.toLowerCase(Locale.ROOT),
                            monitor.serial());
                }
            }
        });
    }
}
