package com.vitrinaengine.supervisor;

import com.google.common.base.Strings;
import com.vitrinaengine.store.FileErrors;
import com.vitrinaengine.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the open {@link InstanceAlert} across a restart, so that its end is still announced. The file is created at its
 * full size while the disk has room, and is then only overwritten in place, which most file systems allow on a full
 * disk.
 */
final class InstanceAlertFile {
    private static final Logger LOG = LoggerFactory.getLogger(InstanceAlertFile.class);
    /** Enough for the serials of as many channels as a workspace can have. */
    private static final int SIZE = 16 << 10;

    private final Path path;

    InstanceAlertFile(Path directory) {
        path = directory.resolve("instance-alert.json");
    }

    @Nullable
    InstanceAlert read() {
        try {
            if (Files.exists(path)) {
                return Json.MAPPER.readValue(Files.readAllBytes(path), InstanceAlert.class);
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("{} cannot be read, and is made anew.", path);
        }
        write(null);
        return null;
    }

    /** A failure is only logged: the alert goes out all the same. */
    void write(@Nullable InstanceAlert alert) {
        try {
            Files.writeString(
                    path,
                    Strings.padEnd(Json.MAPPER.writeValueAsString(alert), SIZE, ' '),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE);
        } catch (IOException e) {
            LOG.warn("Cannot write {}: {}.", path, FileErrors.describe(e));
        }
    }
}
