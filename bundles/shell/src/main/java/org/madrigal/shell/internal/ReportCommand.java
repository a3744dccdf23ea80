package org.madrigal.shell.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.karaf.shell.support.table.ShellTable;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Printable;
import picocli.CommandLine.Option;

/** A command that reports, as text or with {@code --json}. */
public abstract class ReportCommand extends ConsoleCommand {
    // Escaping all but ASCII keeps a terminal safe from a node's name without changing the name.
    private static final ObjectWriter JSON = JsonMapper.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .addModule(new SimpleModule()
                    .addSerializer(Guid.class, ToStringSerializer.instance)
                    .addSerializer(Gid.class, ToStringSerializer.instance)
                    .addSerializer(DirectedRoute.class, ToStringSerializer.instance))
            .build()
            .writerWithDefaultPrettyPrinter();

    @Option(names = "--json", description = "Print JSON instead of text.")
    private boolean json;

    public final boolean json() {
        return json;
    }

    /** Prints the data (records, maps, lists, numbers and text) as JSON if that was asked for, or else runs {@code text}. */
    protected final void report(Object data, Runnable text) throws JsonProcessingException {
        printJson(data);
        if (!json) {
            text.run();
        }
    }

    /** For a command whose text comes bit by bit: prints a bit, unless JSON was asked for. */
    public final void printText(String text) {
        if (!json) {
            out().print(text);
        }
    }

    /** Ends such a command: prints the data if JSON was asked for. */
    protected final void printJson(Object data) throws JsonProcessingException {
        if (json) {
            out().println(JSON.writeValueAsString(data));
        }
    }

    /** Prints a row for each item. Cells are made safe for a terminal, and a null or missing one is left empty. */
    protected final <T> void table(List<String> headings, Collection<T> items, Function<T, List<?>> cells) {
        ShellTable table = new ShellTable().forceAscii();
        headings.forEach(table::column);
        for (T item : items) {
            List<?> row = cells.apply(item);
            Object[] texts = new Object[headings.size()];
            Arrays.setAll(texts, i -> i < row.size() ? Printable.of(Objects.toString(row.get(i), "")) : "");
            table.addRow().addContent(texts);
        }
        table.print(out());
    }
}
