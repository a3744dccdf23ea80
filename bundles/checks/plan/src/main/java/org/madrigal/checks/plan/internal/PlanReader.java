package org.madrigal.checks.plan.internal;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.TopologyReader;
import org.madrigal.topology.internal.lists.TextFile;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;
import org.madrigal.topology.internal.plan.PortLabel;

/** Reads a plan in any of its forms, which it tells by the file's contents. Each refusal and warning starts with the file. */
public final class PlanReader {
    static final int MAX_BYTES = 32 << 20;
    private static final int HEAD_BYTES = 64 << 10;
    private static final Pattern SHEET_FILE = Pattern.compile("(?i).*\\.(csv|tsv|ndt|xlsx)");

    private PlanReader() {}

    public static Plan read(Path file, Consumer<String> warnings) throws IOException {
        // Unlike those of Files, the exceptions of this stream say what is wrong.
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(file.toString(), bytes, warnings);
        }
    }

    /** A sheet covers only its cables. The other forms list all cables of a node, so they cover their nodes. */
    public static Plan read(String name, InputStream stream, Consumer<String> warnings) throws IOException {
        var file = new PlanFile(name, warnings);
        var bytes = new BufferedInputStream(stream);
        bytes.mark(HEAD_BYTES);
        byte[] head = bytes.readNBytes(HEAD_BYTES);
        bytes.reset();
        if (XlsxSheets.isWorkbook(head)) {
            var sheets = new SheetParser(file);
            XlsxSheets.read(file, bytes, sheets);
            return sheets.plan();
        }
        String start = TextFile.head(head);
        Optional<Character> separator = CsvSheet.separatorOf(start);
        if (separator.isPresent()) {
            var sheet = new SheetParser(file);
            CsvSheet.read(file, text(name, bytes, "a sheet"), separator.get(), sheet);
            return sheet.plan();
        }
        if (IbdmParser.fits(start)) {
            return IbdmParser.parse(file, text(name, bytes, "an ibutils topology file"));
        }
        if (SHEET_FILE.matcher(name).matches()) {
            throw file.error(Header.EXPECTED);
        }
        return Plan.of(TopologyReader.read(name, bytes, warnings), Coverage.NODES);
    }

    /**
     * From pairs such as {@code 2} and {@code mlx5_4}.
     *
     * @throws IllegalArgumentException if one is no port, or the other no adapter
     */
    public static Map<String, PortLabel> hcaMap(Map<String, String> pairs) {
        Map<String, PortLabel> map = new HashMap<>();
        pairs.forEach((port, adapter) -> {
            PortLabel label = PortLabels.parse(adapter.strip(), "");
            if (label.form() != PortLabel.Form.ADAPTER) {
                throw new IllegalArgumentException("'" + adapter + "' is no adapter's name, such as mlx5_4");
            }
            map.put(PortLabels.parse(port.strip(), "").key(), label);
        });
        return map;
    }

    private static String text(String name, InputStream bytes, String kind) throws IOException {
        return TextFile.read(name, bytes, kind, MAX_BYTES, TopologyFormatException::new);
    }
}
