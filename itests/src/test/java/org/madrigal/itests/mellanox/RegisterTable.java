package org.madrigal.itests.mellanox;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** One of mstflint's tables, whose offsets are a byte and a bit that counts from the low end of a 32-bit word. */
final class RegisterTable {
    private final Map<String, Element> nodes = new HashMap<>();
    private final String text;

    /** In bits, from the first on the wire. */
    record Place(int offset, int width) {}

    RegisterTable(Path file) throws Exception {
        text = Files.readString(file, StandardCharsets.ISO_8859_1);
        children(
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(file.toFile())
                                .getDocumentElement(),
                        "node")
                .forEach(node -> nodes.put(node.getAttribute("name"), node));
    }

    /** Empty if this kind of device lacks the register. */
    OptionalInt id(String register) {
        Matcher entry =
                Pattern.compile("[\",]" + register + "=0x(\\p{XDigit}+)").matcher(text);
        return entry.find() ? OptionalInt.of(Integer.parseInt(entry.group(1), 16)) : OptionalInt.empty();
    }

    /** Each field by its path, such as {@code hw_info.uptime}. An array is there as a whole. One of structures also has each element's fields, with the index after its name. */
    Map<String, Place> fields(String register) {
        Element entry = nodes.values().stream()
                .flatMap(node -> children(node, "field").stream())
                .filter(field -> field.getAttribute("selected_by").equals(register))
                .findFirst()
                .orElseThrow();
        Map<String, Place> fields = new HashMap<>(Map.of("", new Place(0, bits(entry.getAttribute("size")))));
        collect(entry.getAttribute("subnode"), "", 0, fields);
        return fields;
    }

    private void collect(String node, String prefix, int base, Map<String, Place> fields) {
        for (Element field : children(nodes.get(node), "field")) {
            String name = prefix + field.getAttribute("name");
            String last = field.getAttribute("high_bound");
            int count = last.matches("\\d+") ? Integer.parseInt(last) + 1 : 1;
            int width = bits(field.getAttribute("size")) / count;
            int low = bits(field.getAttribute("offset"));
            int start = base + (width >= Integer.SIZE ? low : low / 32 * 32 + 32 - low % 32 - width);
            fields.put(name, new Place(start, width * count));
            for (int index = 0; index < count && nodes.containsKey(field.getAttribute("subnode")); index++) {
                collect(
                        field.getAttribute("subnode"),
                        name + (last.isEmpty() ? "" : index) + ".",
                        start + index * width,
                        fields);
            }
        }
    }

    private static int bits(String size) {
        String[] parts = size.split("\\.", -1);
        return Integer.decode(parts[0]) * Byte.SIZE + (parts.length > 1 ? Integer.parseInt(parts[1]) : 0);
    }

    private static List<Element> children(Element parent, String tag) {
        NodeList all = parent.getElementsByTagName(tag);
        return IntStream.range(0, all.getLength())
                .mapToObj(index -> (Element) all.item(index))
                .toList();
    }
}
