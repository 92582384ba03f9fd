package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.core.state.Announcement;
import com.vitrinaengine.core.state.DecisionSettings;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.Muting;
import com.vitrinaengine.core.state.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The core over days of virtual time, with restarts, reboots, clock steps, stalls, edits, late results and flapping. */
class SimulationTest {
    private static final int URLS = 6;
    private static final long DAYS = 3;

    @Property(seed = "4", tries = 6, shrinking = ShrinkingMode.OFF)
    void promises2And10HoldWhateverHappens(@ForAll long seed) {
        Simulation simulation = new Simulation(seed);
        simulation.run();

        assertThat(simulation.shortestGap)
                .as("between two requests to one URL")
                .isGreaterThanOrEqualTo(SlotPhase.MINUTE - SlotPhase.TOLERANCE);
        assertThat(simulation.requests).as("no stall").isGreaterThan(URLS * DAYS * 1440 * 8 / 10);
        assertThat(simulation.subjects).isNotEmpty().allSatisfy(subject -> {
            assertThat(subject.events).hasSizeGreaterThan(20).isEqualTo(subject.expectedEvents());
            assertThat(subject.spans)
                    .isNotEmpty()
                    .allSatisfy(span -> assertThat(span.to()).isAfter(span.from()));
        });
    }

    /** A monitor, and a naive account of what it should have announced. */
    private static final class Subject {
        final int url;
        final int confirmAfter;
        final List<EventType> events = new ArrayList<>();
        final List<Span> spans = new ArrayList<>();

        /** What counted, in order: u, d or b for a result, p for a pause, and a bar wherever failures in a row start afresh. */
        final StringBuilder incident = new StringBuilder();

        MonitorState monitorState = MonitorState.fresh(false, Instant.EPOCH);
        boolean paused;
        long newest;

        Subject(int url, int confirmAfter) {
            this.url = url;
            this.confirmAfter = confirmAfter;
        }

        void take(Result result, long sequence) {
            if (!paused && sequence > newest) {
                newest = sequence;
                boolean longGap =
                        result.at().isAfter(monitorState.timeline().nextDue().plus(Duration.ofMinutes(15)));
                incident.append(longGap ? "|" : "")
                        .append(Map.of(Outcome.UP, "u", Outcome.DOWN, "d", Outcome.BLOCKED, "b", Outcome.UNKNOWN, "")
                                .get(result.outcome()));
            }
            apply(monitorState.decide(
                    result,
                    sequence,
                    new DecisionSettings(Duration.ofMinutes(1), confirmAfter, 1, null),
                    observed -> Muting.NONE));
        }

        void togglePause(Instant now) {
            paused = !paused;
            incident.append(paused ? 'p' : '|');
            apply(monitorState.restart(paused, now));
        }

        List<EventType> expectedEvents() {
            String confirmed = incident.toString()
                    .replaceAll("d{" + confirmAfter + ",}", "D")
                    .replaceAll("[d|]", "");
            Map<Character, EventType> types = Map.of(
                    'u',
                    EventType.MONITOR_UP,
                    'D',
                    EventType.MONITOR_DOWN,
                    'b',
                    EventType.MONITOR_BLOCKED,
                    'p',
                    EventType.MONITOR_CLOSED);
            List<EventType> expected = new ArrayList<>();
            char told = 'u';
            for (char next : Lists.charactersOf(confirmed)) {
                char now = next == 'p' ? 'u' : next;
                if (now != told) {
                    expected.add(types.get(next));
                }
                told = now;
            }
            return expected;
        }

        private void apply(MonitorState.Decision decision) {
            monitorState = decision.after();
            decision.announcements().stream()
                    .filter(it -> it.audience() != Announcement.Audience.PEOPLE)
                    .filter(it -> it.topic() == EventType.Topic.OUTAGE)
                    .forEach(it -> events.add(it.type()));
            spans.addAll(decision.closedSpans());
        }
    }

    private static final class Simulation {
        final Random random;
        final List<Subject> subjects = new ArrayList<>();
        final List<SlotPhase> phases = new ArrayList<>();
        final long[] lastRequest = new long[URLS];
        final Reason[] condition = new Reason[URLS];
        final PriorityQueue<Flight> flights = new PriorityQueue<>(Comparator.comparingLong(Flight::lands));
        SlotWheel<Integer> wheel;

        /** True time, which neither of the machine's clocks tells. */
        long real = 10 * SlotPhase.MINUTE;

        long wallOffset = 1_800_000_000_000L;
        long bootedAt;
        long requests;
        long shortestGap = Long.MAX_VALUE;

        record Flight(long lands, int url, long sequence, Result result) {}

        Simulation(long seed) {
            random = new Random(seed);
            for (int url = 0; url < URLS; url++) {
                phases.add(SlotPhase.from(wallOffset + random.nextInt(60_000)));
                subjects.add(new Subject(url, 1));
                subjects.add(new Subject(url, 2 + url % 2));
            }
            boot(null);
        }

        void run() {
            while (real < DAYS * 86_400_000) {
                real += Math.max(10, wheel.idleFor(now().wall(), 5000))
                        + random.nextInt(random.nextInt(50) == 0 ? 3000 : 50);
                if (random.nextInt(150) == 0) {
                    disturb();
                }
                wheel.advance(now(), (url, slot) -> {
                    if (now().wall() - slot <= SlotPhase.TOLERANCE) {
                        request(url);
                    }
                });
                while (!flights.isEmpty() && flights.peek().lands() <= real) {
                    Flight flight = flights.remove();
                    subjects.stream()
                            .filter(subject -> subject.url == flight.url())
                            .forEach(subject -> subject.take(flight.result(), flight.sequence()));
                }
            }
        }

        private void disturb() {
            SlotWheel.Moment before = now();
            switch (random.nextInt(6)) {
                case 0 -> stepClock();
                case 1, 2 -> {
                    real += random.nextInt(random.nextBoolean() ? 500 : 90_000);
                    if (random.nextBoolean()) {
                        stepClock();
                    }
                    boot(before);
                }
                case 3 -> {
                    bootedAt = real + random.nextInt(5000);
                    real = bootedAt + 5000 + random.nextInt(20_000);
                    stepClock();
                    boot(before);
                }
                default ->
                    subjects.get(random.nextInt(subjects.size())).togglePause(Instant.ofEpochMilli(before.wall()));
            }
        }

        private void stepClock() {
            wallOffset += (random.nextBoolean() ? 1 : -1)
                    * (1001L + random.nextInt(random.nextBoolean() ? 60_000 : 7_200_000));
        }

        private void boot(SlotWheel.Moment lastAlive) {
            flights.clear();
            wheel = new SlotWheel<>(now(), lastAlive);
            IntStream.range(0, URLS).forEach(url -> wheel.add(url, phases.get(url)));
        }

        private void request(int url) {
            shortestGap = Math.min(shortestGap, real - lastRequest[url]);
            lastRequest[url] = real;
            if (random.nextInt(4) == 0) {
                condition[url] = new Reason[] {
                            null, null, Reason.TIMEOUT, Reason.TIMEOUT, Reason.OPTED_OUT, Reason.PROBE_FAULT
                        }
                        [random.nextInt(6)];
            }
            Result result = new Result(
                    Instant.ofEpochMilli(now().wall()),
                    null,
                    Timings.NOTHING_SENT,
                    new Result.Finding("", "", condition[url], Phrase.NONE, null, null, null));
            flights.add(new Flight(
                    real + random.nextInt(random.nextInt(20) == 0 ? 200_000 : 1000), url, ++requests, result));
        }

        private SlotWheel.Moment now() {
            return new SlotWheel.Moment(real + wallOffset, real - bootedAt);
        }
    }
}
