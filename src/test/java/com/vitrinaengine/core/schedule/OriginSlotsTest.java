package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OriginSlotsTest {
    @Property(seed = "7", tries = 60)
    void howeverUrlsAreAddedTheirSlotsStayApart(@ForAll long seed) {
        Random random = new Random(seed);
        List<Long> slots = new ArrayList<>();
        long now = 1_800_000_000_000L;
        while (slots.size() < 300) {
            long start = now += random.nextInt(random.nextBoolean() ? 30 : 90_000);
            int count = 1 + random.nextInt(random.nextInt(4) == 0 ? 100 : 1);
            List<Long> added = OriginSlots.place(slots, count, start, random.nextBoolean());

            assertThat(added)
                    .hasSize(count)
                    .allMatch(slot -> slot >= start && slot <= start + SlotPhase.MINUTE + SlotPhase.STEP);
            slots.addAll(added);
            assertThat(leastGap(slots)).isGreaterThanOrEqualTo(Math.min(900, SlotPhase.MINUTE / slots.size()) / 3);
        }
    }

    private static long leastGap(List<Long> slots) {
        long[] positions = slots.stream()
                .mapToLong(slot -> slot % SlotPhase.MINUTE)
                .sorted()
                .toArray();
        return IntStream.range(0, positions.length)
                .mapToLong(i ->
                        (i + 1 < positions.length ? positions[i + 1] : positions[0] + SlotPhase.MINUTE) - positions[i])
                .min()
                .orElseThrow();
    }
}
