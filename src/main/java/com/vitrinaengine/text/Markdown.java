package com.vitrinaengine.text;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Paragraphs, emphasis, lists, code and links. HTML stays text, and an image is a link to it. */
public final class Markdown {
    private static final int MAX_NESTING = 10;
    private static final Pattern ALLOWED = Pattern.compile("(?i)(https?://|mailto:|tel:).+");
    private static final Pattern WITHOUT_SCHEME = Pattern.compile("[\\w-]+\\.[\\w.-]+([/?#].*)?");
    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(ListBlock.class, FencedCodeBlock.class))
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .extensions(List.of(AutolinkExtension.create()))
            .build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .escapeHtml(true)
            .percentEncodeUrls(true)
            .softbreak("<br>")
            .attributeProviderFactory(context -> (node, tag, attributes) -> {
                if (node instanceof Link) {
                    // Another site may refuse to be shown in the frame that a status page is in.
                    attributes.put("target", "_blank");
                    attributes.put("rel", "nofollow noopener");
                }
            })
            .build();

    private Markdown() {}

    public static String html(String text) {
        Node document = PARSER.parse(text);
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(Link link) {
                visitChildren(link);
                relink(link, link.getDestination());
            }

            @Override
            public void visit(Image image) {
                visitChildren(image);
                relink(image, image.getDestination());
            }
        });
        return RENDERER.render(document);
    }

    /** Replaces a link or image by a link if its destination is safe to follow, and otherwise by its text. */
    private static void relink(Node node, String destination) {
        String address = WITHOUT_SCHEME.matcher(destination).matches() ? "https://" + destination : destination;
        Node link = ALLOWED.matcher(address).matches() ? new Link(address, null) : null;
        while (node.getFirstChild() != null) {
            if (link == null) {
                node.insertBefore(node.getFirstChild());
            } else {
                link.appendChild(node.getFirstChild());
            }
        }
        if (link != null) {
            node.insertBefore(link);
        }
        node.unlink();
    }
}
