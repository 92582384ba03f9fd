package com.vitrinaengine.config;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.store.FileErrors;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The memory and time that reading one config or one import may take. The limits follow from the size of the heap, and are
 * applied before the memory is taken: the collector would stall all checks for minutes before it gave up.
 */
public final class InputBudget {
    // The bytes of heap that each unit of input needs, with room left for a server's other work.
    private static final int HEAP_PER_BYTE = 16;
    private static final int HEAP_PER_VALUE = 256;
    private static final int HEAP_PER_MONITOR = 1024;
    private static final int HEAP_PER_REPORTED_ITEM = 5 * 1024;

    /** An alias shares its anchor's nodes, and takes memory only once it is read. */
    private static final int ALIASED_VALUES_PER_VALUE = 8;

    private static final Duration TIME = Duration.ofSeconds(10);
    private static final Duration TIME_PER_ITEM = Duration.ofMillis(1);

    private final long heap;
    private final LongSupplier cpuNanos;
    private long cpuUntil;
    private long bytes;
    private long values;
    private long aliasedValues;

    /** The budget measures the CPU time of the thread that makes it, and must be used on that thread. */
    public InputBudget() {
        this(Runtime.getRuntime().maxMemory(), ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    InputBudget(long heap, LongSupplier cpuNanos) {
        this.heap = heap;
        this.cpuNanos = cpuNanos;
        cpuUntil = cpuNanos.getAsLong() + TIME.toNanos();
    }

    /** Work that does not fit in spite of the limits is refused like any other bad input. */
    public static <T> T withinMemory(Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            throw outOfMemory();
        }
    }

    public static InvalidInput outOfMemory() {
        return new InputBudget().doesNotFit(Phrase.NONE);
    }

    /** Reads one of the input's files whole, and counts its bytes. */
    public byte[] read(Path file) {
        long size = file.toFile().length();
        // A larger file is refused by FileErrors, in a message that names it.
        if (size <= Config.MAX_MIB << 20) {
            countBytes(size);
        }
        byte[] content = FileErrors.read(file, Config.MAX_MIB);
        countBytes(content.length - size); // A pipe has no size.
        return content;
    }

    public void countBytes(long more) {
        bytes += more;
        if (bytes > Config.MAX_MIB << 20) {
            throw InvalidInput.of("Together the files are larger than the limit of {0} MiB.", Config.MAX_MIB);
        }
        if (bytes > heap / HEAP_PER_BYTE) {
            throw pastLimit(Phrase.of("{0} MiB", (heap / HEAP_PER_BYTE) >> 20));
        }
    }

    /** Counts keys, values, cells and lists that are kept in memory. */
    public void countValues(long more) {
        values += more;
        if (values + aliasedValues / ALIASED_VALUES_PER_VALUE > heap / HEAP_PER_VALUE) {
            throw pastLimit(Phrase.count(heap / HEAP_PER_VALUE, "value"));
        }
    }

    void countAliasedValues(long more) {
        aliasedValues += more;
        countValues(0);
    }

    /** For a config that is validated or followed, and so needs no report on each monitor. */
    void requireRoomForMonitors(long count) {
        if (count > heap / HEAP_PER_MONITOR) {
            throw pastLimit(Phrase.count(heap / HEAP_PER_MONITOR, "monitor"));
        }
    }

    /** For an import or an apply, which report on each item. */
    public void requireRoomToReport(long items) {
        if (items > heap / HEAP_PER_REPORTED_ITEM) {
            throw pastLimit(Phrase.count(heap / HEAP_PER_REPORTED_ITEM, "item"));
        }
    }

    /** Call before each item. Each item adds a millisecond to the time that is left, up to the initial ten seconds. */
    public void requireTimeForItem() {
        long now = cpuNanos.getAsLong();
        if (now > cpuUntil) {
            throw InvalidInput.of(
                    "Reading was stopped, because its items take far longer than usual. Shorten very long values, simplify patterns, or split the input.");
        }
        cpuUntil = Math.min(cpuUntil + TIME_PER_ITEM.toNanos(), now + TIME.toNanos());
    }

    private InvalidInput pastLimit(Phrase limit) {
        return doesNotFit(Phrase.of("With that heap, the limit is {0}.", limit));
    }

    private InvalidInput doesNotFit(Phrase detail) {
        return new InvalidInput(Phrase.of("The input does not fit in Java's heap of {0} MB.", heap >> 20)
                .then(detail)
                .then(Phrase.of("Split it, or raise the heap, as with VITRINA_JAVA_OPTS=-Xmx2g.")));
    }
}
