package com.vitrinaengine.store;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Text;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatements;

/** The few places where the two databases need different SQL. Everything else is written once. */
public enum Dialect {
    SQLITE(
            "IN (SELECT value FROM json_each(%s))",
            "IN (SELECT value FROM json_each(%s))",
            "IN (%s)",
            "EXISTS (SELECT 1 FROM json_each(%s) WHERE value = %s)",
            "json_valid(%s)",
            "json_group_array(%s)",
            // A transaction that began by reading could not wait for another process's lock.
            "UPDATE instance SET id = id WHERE 1 = 0"),
    POSTGRESQL(
            "= ANY (ARRAY(SELECT CAST(item AS bigint) FROM json_array_elements_text(CAST(%s AS json)) item))",
            "= ANY (ARRAY(SELECT json_array_elements_text(CAST(%s AS json))))",
            "= ANY (ARRAY(%s))",
            "CAST(%s AS jsonb) @> to_jsonb(CAST(%s AS text))",
            // PostgreSQL 15 cannot ask whether a text is JSON.
            "%s ~ '^[[](([1-9][0-9]{0,17}|\"([^\"\\\\[:cntrl:]]|\\\\[\"\\\\])*\")(,(?!])|(?=]$)))*]$'",
            "COALESCE(CAST(json_agg(%s) AS text), '[]')",
            "SELECT pg_advisory_xact_lock(CAST(CAST('instance' AS regclass) AS bigint))");

    private final String inNumbers;
    private final String inTexts;
    private final String inQuery;
    private final String holds;
    private final String isList;
    private final String jsonArray;
    private final String takeWriteLock;

    Dialect(
            String inNumbers,
            String inTexts,
            String inQuery,
            String holds,
            String isList,
            String jsonArray,
            String takeWriteLock) {
        this.inNumbers = inNumbers;
        this.inTexts = inTexts;
        this.inQuery = inQuery;
        this.holds = holds;
        this.isList = isList;
        this.jsonArray = jsonArray;
        this.takeWriteLock = takeWriteLock;
    }

    public static Dialect of(Handle handle) {
        return (Dialect) requireNonNull(handle.getConfig(SqlStatements.class).getAttribute(Dialect.class.getName()));
    }

    /** Written after a column, tests that its value is among the numbers of the JSON array bound to the next question mark. */
    public String inNumbers() {
        return inNumbers("?");
    }

    public String inNumbers(String array) {
        return inNumbers.formatted(array);
    }

    public String inTexts() {
        return inTexts("?");
    }

    public String inTexts(String json) {
        return inTexts.formatted(json);
    }

    /** Written after a column, tests that its value is among a query's few values, each of which is looked up by index. */
    public String in(String query) {
        return inQuery.formatted(query);
    }

    /** A condition: the JSON array of strings in this column contains the parameter. */
    public String holds(String column, String parameter) {
        return holds.formatted(listIn(column), parameter);
    }

    /** A column that holds a JSON array of names or serials. A damaged array counts as empty, and so does not fail the query. */
    public String listIn(String column) {
        return "CASE WHEN " + isList.formatted(column) + " THEN " + column + " ELSE '[]' END";
    }

    /** An aggregate: the values as a JSON array. */
    public String jsonArray(String column) {
        return jsonArray.formatted(column);
    }

    /** Ends a query: its rows are this transaction's to change, and other transactions that lock them wait. */
    public String forUpdate() {
        return this == POSTGRESQL ? " FOR NO KEY UPDATE" : "";
    }

    /** Where Flyway finds the migrations: this database's SQL, and the Java classes that both share. */
    String[] migrations() {
        return new String[] {"classpath:db/" + Text.code(this), "classpath:com/vitrinaengine/store/migrations"};
    }

    String takeWriteLock() {
        return takeWriteLock;
    }
}
