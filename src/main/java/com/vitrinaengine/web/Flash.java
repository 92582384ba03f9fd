package com.vitrinaengine.web;

import com.vitrinaengine.monitors.MonitorRef;
import java.util.List;

/**
 * A message that says what a form did. It is shown once, at the top of the page that the form redirects to.
 *
 * @param text already translated
 * @param links shown after the text
 * @param unlisted how many further things the text is about, beyond those in the links
 */
public record Flash(boolean warning, String text, List<Link> links, int unlisted) {
    private static final int MAX_LINKS = 20;

    public record Link(String label, String path) {
        public static Link to(MonitorRef monitor) {
            return new Link(monitor.name(), "/monitors/" + monitor.id());
        }
    }

    public static Flash done(String text) {
        return new Flash(false, text, List.of(), 0);
    }

    /** For what was not done, or was done with an effect that the user may not expect. */
    public static Flash warning(String text) {
        return new Flash(true, text, List.of(), 0);
    }

    /** This message followed by the first few links, and the number of the rest. */
    public Flash withLinks(List<Link> all) {
        List<Link> first = all.stream().limit(MAX_LINKS).toList();
        return new Flash(warning, text, first, all.size() - first.size());
    }

    public Flash withMonitors(List<MonitorRef> monitors) {
        return withLinks(monitors.stream().map(Link::to).toList());
    }
}
