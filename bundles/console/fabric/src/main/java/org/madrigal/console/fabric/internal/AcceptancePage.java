package org.madrigal.console.fabric.internal;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.madrigal.wire.Printable;

/** An {@link Acceptance} as one HTML file that loads nothing and runs nothing. */
final class AcceptancePage {
    static final String START = "<!DOCTYPE html>";

    private static final String STYLE = """
            :root { color-scheme: light dark }
            body { font: 15px/1.45 system-ui, sans-serif; max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
            h1, h2 { border-left: .4rem solid gray; padding-left: .6rem } h1 { font-size: 1.4rem } h2 { font-size: 1.1rem; margin-top: 2rem }
            .pass { border-color: #2a9d5c } .warning, .unknown { border-color: #e0a000 } .fail, .critical { border-color: #d33 }
            table { border-collapse: collapse; width: 100% } th { text-align: left }
            th, td { border-bottom: 1px solid #8884; padding: .25rem .8rem .25rem 0; vertical-align: top; overflow-wrap: anywhere }
            """;

    private final XMLStreamWriter html;

    private AcceptancePage(XMLStreamWriter html) {
        this.html = html;
    }

    static String of(Acceptance result) throws XMLStreamException {
        var text = new StringWriter();
        new AcceptancePage(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(result);
        return text + "\n";
    }

    private void write(Acceptance result) throws XMLStreamException {
        html.writeDTD(START);
        html.writeStartElement("html");
        html.writeAttribute("lang", "en");
        html.writeEmptyElement("meta");
        html.writeAttribute("charset", "utf-8");
        element("title", "", "Fabric check of " + result.uri());
        element("style", "", STYLE);
        element("h1", result.verdict(), result.headline());
        element("p", "", result.uri() + ", at " + result.time());
        for (Acceptance.Cause cause : result.causes()) {
            element("h2", cause.severity(), cause.kind() + ", " + cause.severity() + " (" + cause.counts() + ")");
            element("p", "", cause.advice());
            findings(Stream.concat(cause.findings().stream(), cause.effects().stream())
                    .toList());
        }
        List<FindingJson> muted = new ArrayList<>(result.findings());
        muted.removeAll(result.unmuted().collect(Collectors.toSet()));
        if (!muted.isEmpty()) {
            element("h2", "", "Muted");
            findings(muted);
        }
        reasons("Incomplete", result.incomplete());
        reasons("Not run", result.notRun());
        element("h2", "pass", "Passed");
        element("p", "", String.join(", ", result.passed()));
        html.writeEndDocument();
        html.close();
    }

    private void findings(List<FindingJson> findings) throws XMLStreamException {
        html.writeStartElement("table");
        row("th", List.of("Finding", "At", "Other end", "Detail"));
        for (FindingJson finding : findings) {
            row(
                    "td",
                    List.of(
                            finding.kind(),
                            FindingRows.place(finding.near()),
                            Objects.toString(finding.far(), ""),
                            finding.detail() + (finding.unseenSince() == null ? "" : " (not seen now)")));
        }
        html.writeEndElement();
    }

    private void reasons(String heading, Map<String, String> reasons) throws XMLStreamException {
        if (!reasons.isEmpty()) {
            element("h2", "unknown", heading);
            for (var reason : Acceptance.byReason(reasons).entrySet()) {
                element("p", "", String.join(", ", reason.getValue()) + ": " + reason.getKey());
            }
        }
    }

    private void row(String tag, List<String> cells) throws XMLStreamException {
        html.writeCharacters("\n");
        html.writeStartElement("tr");
        for (String cell : cells) {
            element(tag, "", cell);
        }
        html.writeEndElement();
    }

    private void element(String tag, String style, String text) throws XMLStreamException {
        html.writeStartElement(tag);
        if (!style.isEmpty()) {
            html.writeAttribute("class", style);
        }
        html.writeCharacters(Printable.of(text));
        html.writeEndElement();
    }
}
