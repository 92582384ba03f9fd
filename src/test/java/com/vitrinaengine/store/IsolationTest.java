package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.ConnectionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase(always = true)
class IsolationTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void onlyTheOffendersAreSetAsideAndTheOthersKeepTheirOrder() {
        List<Integer> items = IntStream.range(0, 100).boxed().toList();
        List<Integer> done = new ArrayList<>();
        List<Integer> setAside = new ArrayList<>();
        Isolation.inBatches(
                items,
                part -> {
                    if (part.contains(17) || part.contains(99)) {
                        throw new IllegalStateException();
                    }
                    done.addAll(part);
                },
                (item, cause) -> setAside.add(item));
        assertThat(setAside).containsExactly(17, 99);
        assertThat(done).hasSize(98).isSorted().doesNotContain(17, 99);
    }

    @Test
    void aFailingDatabaseSetsNothingAside() {
        List<Integer> setAside = new ArrayList<>();
        assertThatThrownBy(() -> Isolation.inBatches(
                        List.of(1, 2),
                        part -> {
                            throw new ConnectionException(new SQLException("the database is busy"));
                        },
                        (item, cause) -> setAside.add(item)))
                .isInstanceOf(ConnectionException.class);
        assertThat(setAside).isEmpty();
    }

    @Test
    void errorsThatARowCausesAreToldFromThoseOfTheDatabase() {
        try (Database database = fixture.start().database()) {
            assertThat(isDatabaseFailure(database, "INSERT INTO instance (id) VALUES (1)"))
                    .isFalse();
            assertThat(isDatabaseFailure(
                            database,
                            "SELECT 1 FROM instance WHERE id "
                                    + database.read(Dialect::of).inNumbers("'[1'")))
                    .isFalse();
            assertThat(isDatabaseFailure(database, "DELETE FROM no_such_table")).isTrue();
        }
    }

    private static boolean isDatabaseFailure(Database database, String sql) {
        return Isolation.isDatabaseFailure(catchThrowable(() -> database.update(handle -> handle.execute(sql))));
    }
}
