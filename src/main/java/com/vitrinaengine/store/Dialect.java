package com.vitrinaengine.store;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Text;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatements;

/** The few places where the two databases need different SQL. Everything else is written once. */
public enum Dialect {
    SQLITE,
    POSTGRESQL;

    public static Dialect of(Handle handle) {
        return (Dialect) requireNonNull(handle.getConfig(SqlStatements.class).getAttribute(Dialect.class.getName()));
    }

    /** Written after a column, tests that its value is among the numbers of the JSON array bound to the next question mark. */
    public String inNumbers() {
        return inNumbers("?");
    }

    public String inNumbers(String array) {
        return this == SQLITE
                ? inTexts(array)
                : in("SELECT CAST(item AS bigint) FROM json_array_elements_text(CAST(" + array + " AS json)) item");
    }

    public String inTexts() {
        return inTexts("?");
    }

    public String inTexts(String json) {
        return in(textsOf(json));
    }

    /** A query for the texts of a JSON array. */
    public String textsOf(String json) {
        return this == SQLITE
                ? "SELECT value FROM json_each(" + json + ")"
                : "SELECT json_array_elements_text(CAST(" + json + " AS json))";
    }

    /** The pattern for {@code LIKE ? ESCAPE '!'} that matches whatever contains the text. */
    public static String containing(String text) {
        return "%" + text.replaceAll("[%_!]", "!$0") + "%";
    }

    /** Written after a column, tests that its value is among a query's few values, each of which is looked up by index. */
    public String in(String query) {
        return this == SQLITE ? "IN (" + query + ")" : "= ANY (ARRAY(" + query + "))";
    }

    /** A condition: the JSON array of strings in this column contains the parameter. */
    public String holds(String column, String parameter) {
        return this == SQLITE
                ? "EXISTS (SELECT 1 FROM json_each(" + listIn(column) + ") WHERE value = " + parameter + ")"
                : "CAST(" + listIn(column) + " AS jsonb) @> to_jsonb(CAST(" + parameter + " AS text))";
    }

    /** A column that holds a JSON array of names or serials. A damaged array counts as empty, and so does not fail the query. */
    public String listIn(String column) {
        // PostgreSQL 15 cannot ask whether a text is JSON.
        String isList = this == SQLITE
                ? "json_valid(" + column + ")"
                : column + " ~ '^[[](([1-9][0-9]{0,17}|\"([^\"\\\\[:cntrl:]]|\\\\[\"\\\\])*\")(,(?!])|(?=]$)))*]$'";
        return "CASE WHEN " + isList + " THEN " + column + " ELSE '[]' END";
    }

    /** An aggregate: the values as a JSON array. */
    public String jsonArray(String column) {
        return this == SQLITE
                ? "json_group_array(" + column + ")"
                : "COALESCE(CAST(json_agg(" + column + ") AS text), '[]')";
    }

    /** Ends a query: its rows are this transaction's to change, and other transactions that lock them wait. */
    public String forUpdate() {
        return this == POSTGRESQL ? " FOR NO KEY UPDATE" : "";
    }

    /** Where Flyway finds the migrations: this database's SQL, and the Java classes that both share. */
    String[] migrations() {
        return new String[] {"classpath:db/" + Text.code(this), "classpath:com/vitrinaengine/store/migrations"};
    }

    /** In SQLite, a transaction that began by reading could not wait for another process's lock, so it begins with a write. */
    String takeWriteLock() {
        return this == SQLITE
                ? "UPDATE instance SET id = id WHERE 1 = 0"
                : "SELECT pg_advisory_xact_lock(CAST(CAST('instance' AS regclass) AS bigint))";
    }
}
