package com.vitrinaengine.store;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.net.InetAddress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads and writes the column types that JDBC leaves awkward. Times are stored as milliseconds since 1970. */
public final class Columns {
    private static final int MAX_COUNT = 1_000_000;

    private Columns() {}

    /** Turns stored values into an object, and throws if they are damaged. */
    public interface Decoder<T> {
        T decode() throws SQLException;
    }

    /** A {@link Decoder} of a value that may be null. */
    public interface NullableDecoder<T> {
        @Nullable
        T decode() throws SQLException;
    }

    /** A damaged value counts as an absent one. */
    public static <T> @Nullable T orNull(NullableDecoder<T> stored) throws SQLException {
        return Columns.<Optional<T>>orElse(() -> Optional.ofNullable(stored.decode()), Optional::empty)
                .orElse(null);
    }

    /** Empty if a value that has been read from its row already, such as a block of results, cannot be decoded. */
    public static <T> Optional<T> unlessDamaged(Supplier<T> decoding) {
        try {
            return Optional.of(decoding.get());
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }

    /** For a value whose damage must not keep the rest of its row, or the other rows of a query, from being read. */
    public static <T> T orElse(Decoder<T> stored, Decoder<T> standIn) throws SQLException {
        try {
            return stored.decode();
        } catch (RuntimeException damaged) {
            return standIn.decode();
        }
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    public static @Nullable Integer intOrNull(ResultSet row, String column) throws SQLException {
        int value = row.getInt(column);
        return row.wasNull() ? null : value;
    }

    /** A small count, such as of attempts. One that cannot be true starts again from 0. */
    public static int count(ResultSet row, String column) throws SQLException {
        long count = row.getLong(column);
        return count >= 0 && count <= MAX_COUNT ? (int) count : 0;
    }

    /** The rule of {@link #count}, as an SQL expression. */
    public static String countInSql(String column) {
        return "CASE WHEN %1$s BETWEEN 0 AND %2$s THEN %1$s ELSE 0 END"
                .formatted("CAST(" + column + " AS BIGINT)", MAX_COUNT);
    }

    public static <E extends Enum<E>> E code(ResultSet row, String column, Class<E> type) throws SQLException {
        return Text.fromCode(type, row.getString(column));
    }

    public static <E extends Enum<E>> @Nullable E codeOrNull(ResultSet row, String column, Class<E> type)
            throws SQLException {
        String code = row.getString(column);
        return code == null ? null : Text.fromCode(type, code);
    }

    public static @Nullable InetAddress addressOrNull(ResultSet row, String column) throws SQLException {
        String address = row.getString(column);
        return address == null ? null : InetAddresses.forString(address);
    }

    public static @Nullable String text(@Nullable InetAddress address) {
        return address == null ? null : InetAddresses.toAddrString(address);
    }

    public static @Nullable Long millis(@Nullable Instant instant) {
        return instant == null ? null : instant.toEpochMilli();
    }

    public static @Nullable String code(@Nullable Enum<?> constant) {
        return constant == null ? null : Text.code(constant);
    }

    public static @Nullable Long longOrNull(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    /** A JSON array of the phrase's code and arguments. */
    public static @Nullable String text(@Nullable Phrase phrase) {
        return phrase == null ? null : Json.write(phrase.toList());
    }

    public static Phrase phrase(ResultSet row, String column) throws SQLException {
        return requireNonNull(phraseOrNull(row, column));
    }

    /** A damaged phrase is shown as it is stored. */
    public static @Nullable Phrase phraseOrNull(ResultSet row, String column) throws SQLException {
        String stored = row.getString(column);
        return stored == null
                ? null
                : orElse(
                        () -> Phrase.fromList(Json.MAPPER.readValue(stored, List.class), text -> text),
                        () -> Phrase.verbatim(stored));
    }
}
