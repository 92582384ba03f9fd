package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.config.Config;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.importer.ImportResult;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportNote.Disposition;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.MonitorRef;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The page that shows what an import would do, and on which monitors can be left out.
 *
 * @param sealed the encrypted plan, which the Import button sends back
 * @param pasted the encrypted text of the paste box, which Cancel sends back; null for an upload
 */
public record ImportPreview(
        PageRequest request,
        ImportResult result,
        String sealed,
        @Nullable String pasted) {
    /** Followed by a monitor's position in the plan, this names the box that is ticked to add the monitor. */
    public static final String TICK = "add:";

    /** The hidden field with the number of monitors that were listed, with or without a box. */
    public static final String LISTED = "listed";

    /** Further rows are folded away, since a browser takes seconds to lay out ten thousand. */
    public static final int ROWS_A_TABLE = 1000;

    private static final int MAX_LISTED = 10_000;

    /** @param present the monitor that the workspace has already; null if there is none */
    public record Row(
            int position,
            MonitorSpec spec,
            ImportNote note,
            @Nullable MonitorRef present) {}

    /** The names of the monitors that the preview listed and that are not ticked, whether or not they had a box. */
    static Set<String> leftOut(Form form, Config config) {
        int listed = form.value(LISTED).isEmpty() ? 0 : form.parse(LISTED, Fields.integer(0, MAX_LISTED));
        return IntStream.range(0, Math.min(listed, config.monitors().size()))
                .filter(position -> !form.isTicked(TICK + position))
                .mapToObj(position -> config.monitors().get(position).name())
                .collect(Collectors.toSet());
    }

    /** The bytes that the boxes take in the form when all are ticked. */
    static int roomForTicks(ImportPlan plan) {
        return Math.min(MAX_LISTED, plan.config().monitors().size()) * "add%3A9999=true&".length();
    }

    public ImportPlan plan() {
        return result.plan();
    }

    /** The first monitors of the plan, in the file's order. */
    public List<Row> rows() {
        Map<String, ImportNote> notes = new HashMap<>();
        plan().notes().stream()
                .filter(note -> note.kind().equals("monitor"))
                // A monitor's own note comes before that of a repetition, and after that of a refused namesake.
                .forEach(note -> notes.merge(
                        note.key(),
                        note,
                        (first, later) -> first.disposition() == Disposition.REFUSED ? later : first));
        List<MonitorSpec> specs = plan().config().monitors();
        return IntStream.range(0, Math.min(MAX_LISTED, specs.size()))
                .mapToObj(position -> {
                    String name = specs.get(position).name();
                    ImportNote note =
                            notes.getOrDefault(name, new ImportNote("monitor", name, 0, Disposition.KEPT, List.of()));
                    // A name that is taken is shown with the number that it will get.
                    MonitorRef added = result.added().get(name);
                    return new Row(
                            position,
                            specs.get(position).withName(added == null ? name : added.name()),
                            note,
                            result.present().get(name));
                })
                .toList();
    }

    /** Monitors cannot be left out of a file whose windows, pages or reports may name them. */
    public boolean offersChoice() {
        Config config = plan().config();
        return config.maintenance().isEmpty()
                && config.statusPages().isEmpty()
                && config.monthlyReports().isEmpty();
    }

    /** The other items that would be added, such as channels. */
    public List<ImportNote> others() {
        return besideMonitors(plan());
    }

    public static String nameOf(ImportNote other) {
        return other.kind().equals("data") ? t("History") : other.name();
    }

    static List<ImportNote> besideMonitors(ImportPlan plan) {
        return plan.notes().stream()
                .filter(note -> note.isAdded()
                        && !List.of("monitor", "group", "section").contains(note.kind()))
                .toList();
    }

    public int added() {
        return result.added().size();
    }

    public boolean addsAnything() {
        return added() > 0 || !others().isEmpty();
    }
}
