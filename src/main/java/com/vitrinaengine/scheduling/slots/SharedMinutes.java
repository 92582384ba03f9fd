package com.vitrinaengine.scheduling.slots;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotShare;
import com.vitrinaengine.core.schedule.WorkspaceTurns;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out the slots of targets that must take turns. The variants of a URL share its minute. Checks that are not web
 * requests also share the minute of the address and port that they are told to dial, whatever names they go by. Shares
 * follow from the stored monitors and phases alone, so every server and every restart comes to the same shares. Guarded by
 * the {@link Schedule}'s lock.
 */
final class SharedMinutes {
    private static final Comparator<ScheduledTarget> ORDER =
            Comparator.comparing(target -> target.destination.toSortKey());

    private final Map<Destination, ScheduledTarget> targets;
    private final Groups byUrl = new Groups(Destination::usual);
    private final Groups byAddress = new Groups(Destination::dialled);

    /** The targets that share one minute, keyed by the destination that owns the minute. */
    private final class Groups {
        final UnaryOperator<Destination> keyOf;
        final Set<Destination> changed = new HashSet<>();

        /** Leaves out the key's own target, so that a target which shares with no other takes no memory here. */
        private final SetMultimap<Destination, ScheduledTarget> others = HashMultimap.create();

        Groups(UnaryOperator<Destination> keyOf) {
            this.keyOf = keyOf;
        }

        void note(ScheduledTarget target) {
            Destination key = keyOf.apply(target.destination);
            boolean isOther = !key.equals(target.destination);
            if (isOther && target.monitors.isEmpty()) {
                others.remove(key, target);
            } else if (isOther) {
                others.put(key, target);
            }
            if (isOther || others.containsKey(key)) {
                changed.add(key);
            }
        }

        /** The key's own target comes first. */
        List<ScheduledTarget> members(Destination key) {
            return Stream.concat(
                            Stream.ofNullable(targets.get(key)),
                            others.get(key).stream().sorted(ORDER))
                    .toList();
        }

        /** Whether another target is in this target's group. */
        boolean isShared(ScheduledTarget target) {
            Destination key = keyOf.apply(target.destination);
            return others.get(key).size() + (targets.containsKey(key) ? 1 : 0) > 1;
        }

        /** The groups of this kind that have a member in a changed group of the other kind. */
        List<Destination> touchedBy(Groups other) {
            return other.changed.stream()
                    .flatMap(key -> other.members(key).stream())
                    .map(target -> keyOf.apply(target.destination))
                    .toList();
        }
    }

    /** @param targets the schedule's own map */
    SharedMinutes(Map<Destination, ScheduledTarget> targets) {
        this.targets = targets;
    }

    /** Marks a target's groups as changed, after it was added, removed, given a slot or given other monitors. */
    void note(ScheduledTarget target) {
        byUrl.note(target);
        byAddress.note(target);
    }

    /** Brings the shares up to date with the noted targets, and passes on each target whose share may have changed. */
    void update(Consumer<ScheduledTarget> changedShare) {
        if (byUrl.changed.isEmpty() && byAddress.changed.isEmpty()) {
            return;
        }
        List<Destination> urls = byUrl.touchedBy(byAddress);
        byAddress.changed.addAll(byAddress.touchedBy(byUrl));
        byUrl.changed.addAll(urls);
        Set<ScheduledTarget> affected = new HashSet<>();
        byUrl.changed.forEach(url -> affected.addAll(shareUrl(url)));
        byAddress.changed.forEach(address -> affected.addAll(shareAddress(address)));
        byUrl.changed.clear();
        byAddress.changed.clear();
        for (ScheduledTarget target : affected) {
            SlotPhase phase = target.phase;
            if (phase != null) {
                target.share = target.urlShare.intersection(
                        target.addressShare.countedFrom(Math.floorDiv(phase.firstSlot(), SlotPhase.MINUTE)));
                changedShare.accept(target);
            }
        }
    }

    private List<ScheduledTarget> shareUrl(Destination url) {
        List<ScheduledTarget> members = byUrl.members(url);
        List<SlotShare> shares = WorkspaceTurns.shares(
                workspaces(members),
                targets.containsKey(url),
                members.stream().anyMatch(byAddress::isShared)
                        ? WorkspaceTurns.Periods.POWERS_OF_TWO
                        : WorkspaceTurns.Periods.ANY);
        for (int i = 0; i < members.size(); i++) {
            members.get(i).urlShare = shares.get(i);
        }
        return members;
    }

    /**
     * New URLs take the address's phase. Older URLs keep their own phase, and then minutes are left unused between the turns,
     * since a late slot in one minute would be too close to an early slot in the next.
     */
    private List<ScheduledTarget> shareAddress(Destination address) {
        List<ScheduledTarget> members = byAddress.members(address);
        boolean oneUrl = members.stream()
                        .map(target -> target.destination.usual())
                        .distinct()
                        .count()
                <= 1;
        boolean alsoByUrl = members.stream().anyMatch(byUrl::isShared);
        long phases = members.stream()
                .flatMap(target -> Stream.ofNullable(target.phase))
                .map(phase -> Math.floorMod(phase.firstSlot(), SlotPhase.MINUTE))
                .distinct()
                .count();
        SlotShare usable = new SlotShare(phases <= 1 ? 1 : alsoByUrl ? 3 : 2, 0);
        List<SlotShare> shares = WorkspaceTurns.shares(
                workspaces(members), false, alsoByUrl ? WorkspaceTurns.Periods.ODD : WorkspaceTurns.Periods.ANY);
        for (int i = 0; i < members.size(); i++) {
            members.get(i).addressShare = oneUrl ? SlotShare.ALL : usable.divided(shares.get(i));
        }
        return members;
    }

    private static List<Set<Long>> workspaces(List<ScheduledTarget> members) {
        return members.stream()
                .map(target -> target.monitors.stream()
                        .map(scheduled -> scheduled.workspace)
                        .collect(Collectors.toSet()))
                .toList();
    }
}
