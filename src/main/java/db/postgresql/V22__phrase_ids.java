package db.postgresql;

import com.vitrinaengine.store.PhraseIdsMigration;

/** Flyway looks for a migration in Java beside those in SQL, and takes its version from the name of the class. */
public final class V22__phrase_ids extends PhraseIdsMigration {}
