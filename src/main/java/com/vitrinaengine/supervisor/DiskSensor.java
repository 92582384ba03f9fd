package com.vitrinaengine.supervisor;

import com.vitrinaengine.core.Phrase;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Notices a disk that will soon be full: one that has little room left, or that is filling fast. */
public final class DiskSensor implements Sensor {
    private static final long LOW_FREE_BYTES = 1L << 30;
    private static final double LOW_FREE_SHARE = 0.1;
    /** While more than this share of the disk is free, no rate of filling raises the warning. */
    private static final double AMPLE_SHARE = 0.2;

    private static final Duration FULL_WITHIN = Duration.ofDays(1);
    private static final Duration SAMPLE_EVERY = Duration.ofMinutes(30);
    /** Hysteresis: the warning ends only when free space is this many times its threshold, so that it does not flap. */
    private static final double MARGIN_TO_END = 1.25;

    private final Supplier<Optional<Space>> disk;
    private final Sensor timed = Sensor.lasting(Trouble.Kind.DISK, this::symptom);
    private Duration sinceSample = SAMPLE_EVERY;
    private long sampledFree;
    private long lastLoss;
    /** The smaller loss of free space of the last two samples, so that one large file is not taken for a trend. */
    private long steadyLoss;

    private boolean warning;

    /** In bytes. */
    public record Space(long free, long total) {
        /** The space of the file system that holds the directory. Empty if the file system does not report it. */
        public static Optional<Space> of(Path directory) {
            File file = directory.toFile();
            return Optional.of(new Space(file.getUsableSpace(), file.getTotalSpace()))
                    .filter(it -> it.total > 0);
        }
    }

    public DiskSensor(Supplier<Optional<Space>> disk) {
        this.disk = disk;
    }

    @Override
    public Optional<Trouble> read(Duration elapsed) {
        sinceSample = sinceSample.plus(elapsed);
        return timed.read(elapsed);
    }

    private Optional<Phrase> symptom() {
        Space space = disk.get().orElse(null);
        if (space == null) {
            return Optional.empty();
        }
        if (sinceSample.compareTo(SAMPLE_EVERY) >= 0) {
            long loss = sampledFree - space.free();
            steadyLoss = Math.min(loss, lastLoss);
            lastLoss = loss;
            sampledFree = space.free();
            sinceSample = Duration.ZERO;
        }
        double low = Math.min(LOW_FREE_BYTES, LOW_FREE_SHARE * space.total());
        double lostInADay =
                Math.min((double) steadyLoss * FULL_WITHIN.dividedBy(SAMPLE_EVERY), AMPLE_SHARE * space.total());
        warning = space.free() < Math.max(low, lostInADay) * (warning ? MARGIN_TO_END : 1);
        return warning
                ? Optional.of(Phrase.of(
                        "The disk of the data directory will soon be full: {0} MB are left. Make room, or results and alerts will stop.",
                        space.free() / 1_000_000))
                : Optional.empty();
    }
}
