package org.madrigal.settings.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.felix.utils.properties.InterpolationHelper;
import org.apache.felix.utils.properties.InterpolationHelper.SubstitutionCallback;
import org.apache.felix.utils.properties.Properties.PropertiesReader;
import org.apache.felix.utils.properties.TypedProperties;
import org.jspecify.annotations.Nullable;

/** The text of a .cfg file, whose syntax is Karaf's. As in Config Admin, the case of a key makes no difference. */
public final class SettingsFile {
    static final int MAX_BYTES = 1 << 20;

    private final String text;
    private final boolean hasByteOrderMark;
    private final Map<String, Integer> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private SettingsFile(String text, boolean hasByteOrderMark) throws UnreadableException, IOException {
        this.hasByteOrderMark = hasByteOrderMark;
        this.text = text;
        if (text.indexOf('\0') >= 0) {
            throw new UnreadableException(
                    "it holds NUL characters, as UTF-16 does without a byte order mark; save it as UTF-8");
        }
        if (!isXml()) {
            numberLines();
        }
    }

    public static SettingsFile read(Path path) throws UnreadableException {
        try (var in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(path))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new UnreadableException("it is larger than 1 MiB");
            }
            // Files that were joined have a byte order mark in the middle, and text from a web page has no-break
            // spaces.
            return new SettingsFile(
                    decode(bytes, in.getBOMCharsetName()).replace("\uFEFF", "").replace('\u00A0', ' '), in.hasBOM());
        } catch (AccessDeniedException e) {
            throw new UnreadableException("the user " + System.getProperty("user.name") + " may not read it");
        } catch (IOException e) {
            throw new UnreadableException("it cannot be read: " + e.getMessage());
        }
    }

    /** Rewrites a file that has a mark as UTF-8 without one. It writes in place, so the owner and mode stay. */
    public static void removeByteOrderMark(Path path) throws UnreadableException, IOException {
        SettingsFile file = read(path);
        if (file.hasByteOrderMark) {
            Files.writeString(path, file.text);
        }
    }

    /** The values, with each {@code ${name}} replaced. Of two lines with one key the later counts. */
    public Map<String, Object> values(SubstitutionCallback variables) throws UnreadableException {
        try {
            Map<String, ?> parsed = isXml() ? parseXml(variables) : parse(variables);
            Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            parsed.forEach((key, value) -> values.put(key, Objects.requireNonNull(value)));
            values.remove(""); // Config Admin takes no empty key.
            return values;
        } catch (IOException | RuntimeException quotesTheFile) {
            throw new UnreadableException("a ${variable} or a value in quotes or brackets is malformed");
        }
    }

    /** A value without the comment after it, which Karaf's syntax takes for a part of the value. */
    public static String uncommented(String value) {
        return value.replaceFirst("(?s)\\s+[#;].*", "");
    }

    public static String unquoted(String value) {
        return value.replaceFirst("^([\"'])(.*)\\1$", "$2").strip();
    }

    /** Counted from 1; 0 if the key is not in the file. */
    public int lineOf(String key) {
        return lines.getOrDefault(key, 0);
    }

    /** Whether another value uses this key as a variable. */
    public boolean refersTo(String key) {
        return text.contains("${" + key + "}") || text.contains("${" + key + ":");
    }

    private static String decode(byte[] bytes, @Nullable String marked) throws UnreadableException {
        try {
            Charset charset = marked == null ? UTF_8 : Charset.forName(marked);
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            if (marked != null) {
                throw new UnreadableException("it starts as " + marked + " but goes on otherwise; save it as UTF-8");
            }
            // Karaf's encoding, in which older files are written.
            return new String(bytes, ISO_8859_1);
        }
    }

    private boolean isXml() {
        return text.startsWith("<");
    }

    private void numberLines() throws IOException, UnreadableException {
        var reader = new PropertiesReader(new StringReader(text), false);
        try {
            while (reader.nextProperty()) {
                lines.put(
                        reader.getPropertyName(),
                        reader.getLineNumber() - reader.getValueLines().size() + 1);
                // The parser of the whole file would not say on which line an escape is malformed.
                new TypedProperties(false).load(new StringReader("key=" + reader.getPropertyValue()));
            }
        } catch (IllegalArgumentException quotesTheFile) {
            throw new UnreadableException(
                    "line " + reader.getLineNumber() + " has a malformed \\u escape; write a backslash as \\\\");
        }
        if (!reader.getValueLines().isEmpty()) {
            throw new UnreadableException("it ends with a backslash, in the middle of a value");
        }
    }

    private Map<String, ?> parse(SubstitutionCallback variables) throws IOException {
        var properties = new TypedProperties((name, key, variable) -> variables.getValue(variable));
        properties.load(new StringReader(text));
        return properties;
    }

    private Map<String, ?> parseXml(SubstitutionCallback variables) throws IOException {
        var properties = new Properties();
        // The text is decoded already, whatever its declaration says.
        String xml = text.replaceFirst("^<\\?xml[^>]*>", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        properties.loadFromXML(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        Map<String, String> values = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        InterpolationHelper.performSubstitution(values, variables);
        return values;
    }
}
