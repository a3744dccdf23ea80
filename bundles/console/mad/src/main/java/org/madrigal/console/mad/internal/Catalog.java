package org.madrigal.console.mad.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.AttributeTypes;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Field;
import org.madrigal.wire.MadClass;

/** The published attribute types, by the names that a user types. Letter case makes no difference. */
record Catalog(List<AttributeType<?>> types) {
    private static final int MAX_LISTED = 40;

    /** Of two with one class and name, as during an upgrade, that of the better service counts. */
    static Catalog of(List<AttributeTypes> services, Consumer<String> warnings) {
        Map<String, AttributeType<?>> byName = new LinkedHashMap<>();
        for (AttributeTypes service : services) {
            try {
                service.types().forEach(type -> byName.putIfAbsent(type.madClass() + " " + type.name(), type));
            } catch (RuntimeException | LinkageError e) {
                warnings.accept("a bundle's attributes are left out: " + e + "; see madrigal status");
            }
        }
        return new Catalog(List.copyOf(byName.values()));
    }

    static boolean isNumber(String word) {
        return !word.isEmpty() && Character.isDigit(word.charAt(0));
    }

    /** The names of the classes and attributes. */
    List<String> names() {
        return types.stream()
                .flatMap(type -> Stream.of(type.format().name(), type.name()))
                .filter(name -> !isNumber(name))
                .distinct()
                .toList();
    }

    boolean isClass(String word) {
        return isNumber(word)
                || types.stream().anyMatch(type -> type.format().name().equalsIgnoreCase(word));
    }

    /** A name, or a number with any OUI after a slash. A class that nobody has published has the standard format. */
    ClassFormat format(String word) {
        if (!isNumber(word)) {
            return formats()
                    .filter(format -> format.name().equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow();
        }
        String[] parts = word.split("/", 2);
        int id = Numbers.parseInt(parts[0]);
        int oui = parts.length == 2 ? Numbers.parseInt(parts[1]) : 0;
        var parsed = new MadClass(id, id == MadClass.SA.id() ? MadClass.SA.version() : 1, oui);
        if (parsed.hasOui() && parts.length == 1) {
            throw new CommandFailure("class " + word + " needs its OUI, as in " + word + "/0x001405");
        }
        return formats()
                .filter(format -> isSame(format.madClass(), parsed))
                .findFirst()
                .orElse(ClassFormat.of(parsed));
    }

    /** The one attribute with this name or ID, in the class if one is given. */
    AttributeType<?> find(@Nullable ClassFormat format, String word) {
        List<AttributeType<?>> among = types.stream()
                .filter(type -> format == null || isSame(type.madClass(), format.madClass()))
                .toList();
        List<AttributeType<?>> found = among.stream()
                .filter(type -> isNumber(word)
                        ? type.id() == Numbers.parseInt(word)
                        : type.name().equalsIgnoreCase(word))
                .toList();
        if (found.size() > 1) {
            throw new CommandFailure(word + " is ambiguous: say "
                    + listed(found.stream().map(type -> type.format() + " " + type), " or "));
        }
        if (found.isEmpty()) {
            throw new CommandFailure(
                    format == null
                            ? "no bundle publishes a class or attribute " + word + "; the classes are "
                                    + listed(formats().map(ClassFormat::name), ", ")
                            : "no bundle publishes an attribute " + word + " of class " + format
                                    + (among.isEmpty()
                                            ? ""
                                            : "; it has "
                                                    + listed(among.stream().map(AttributeType::name), ", ")));
        }
        return found.get(0);
    }

    static <A extends Attribute<A>> Field<A, ?> field(AttributeType<A> type, String name) {
        return type.fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(type + " has no field " + name + "; it has "
                        + listed(type.fields().stream().map(Field::name), ", ")));
    }

    private Stream<ClassFormat> formats() {
        return types.stream().map(AttributeType::format);
    }

    private static boolean isSame(MadClass one, MadClass other) {
        return one.id() == other.id() && one.oui() == other.oui();
    }

    private static String listed(Stream<String> names, String separator) {
        List<String> all = names.distinct().toList();
        return String.join(separator, all.subList(0, Math.min(all.size(), MAX_LISTED)))
                + (all.size() > MAX_LISTED ? " and more" : "");
    }
}
