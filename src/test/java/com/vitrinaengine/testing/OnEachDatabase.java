package com.vitrinaengine.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.stream.Stream;
import org.junit.jupiter.api.ClassTemplate;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContext;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs a test class on SQLite and, in Maven's profile "full", again on PostgreSQL. It is for the classes that between them
 * cover all SQL. With -Dvitrina.test.database=PostgreSQL, any test that does not need SQLite itself can be run on that
 * instead.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ClassTemplate
@ExtendWith(OnEachDatabase.Provider.class)
public @interface OnEachDatabase {
    /** Whether it runs on PostgreSQL without that profile too: for SQL that differs by dialect, or that locks rows. */
    boolean always() default false;

    final class Provider implements ClassTemplateInvocationContextProvider {
        public static boolean isOnPostgresql(ExtensionContext test) {
            return "PostgreSQL".equalsIgnoreCase(System.getProperty("vitrina.test.database"))
                    || test.getDisplayName().equals("PostgreSQL")
                    || test.getParent().filter(Provider::isOnPostgresql).isPresent();
        }

        @Override
        public boolean supportsClassTemplate(ExtensionContext context) {
            return true;
        }

        @Override
        public Stream<Invocation> provideClassTemplateInvocationContexts(ExtensionContext context) {
            String chosen = System.getProperty("vitrina.test.database");
            boolean both = !Boolean.getBoolean("vitrina.test.brief")
                    || context.getRequiredTestClass()
                            .getAnnotation(OnEachDatabase.class)
                            .always();
            return Stream.of("SQLite", "PostgreSQL")
                    .filter(database ->
                            chosen == null ? both || database.equals("SQLite") : chosen.equalsIgnoreCase(database))
                    .map(Invocation::new);
        }
    }

    record Invocation(String database) implements ClassTemplateInvocationContext {
        @Override
        public String getDisplayName(int index) {
            return database;
        }
    }
}
