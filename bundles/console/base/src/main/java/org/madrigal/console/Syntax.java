package org.madrigal.console;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Makes picocli read a command line as getopt_long and the stock tools do. */
final class Syntax {
    private static final int HELP_WIDTH = 100;

    private Syntax() {}

    static CommandLine of(ConsoleCommand command, Path folder) {
        CommandSpec spec = CommandSpec.forAnnotatedObject(command);
        for (Class<?> type = command.getClass(); type != null; type = type.getSuperclass()) {
            Unsupported flags = type.getAnnotation(Unsupported.class);
            for (String flag : flags == null ? new String[0] : flags.value()) {
                addUnderFreeNames(spec, refused(flag));
            }
        }
        for (Object shared : command.sharedOptions()) {
            CommandSpec more = shared instanceof CommandSpec made ? made : CommandSpec.forAnnotatedObject(shared);
            more.options().forEach(option -> addUnderFreeNames(spec, option));
        }
        addUnderFreeNames(
                spec,
                OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build());
        spec.usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(HELP_WIDTH)
                .longOptionsMaxWidth(28);

        return new CommandLine(spec)
                .setExpandAtFiles(false)
                .setAbbreviatedOptionsAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .registerConverter(int.class, converter(Numbers::parseInt))
                .registerConverter(Integer.class, converter(Numbers::parseInt))
                .registerConverter(long.class, converter(Numbers::parseUnsignedLong))
                .registerConverter(Long.class, converter(Numbers::parseUnsignedLong))
                .registerConverter(Guid.class, converter(Guid::parse))
                .registerConverter(Gid.class, converter(Gid::parse))
                .registerConverter(DirectedRoute.class, converter(DirectedRoute::parse))
                .registerConverter(Path.class, converter(text -> folder.resolve(withHome(text))))
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static String withHome(String path) {
        return path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
    }

    private static void addUnderFreeNames(CommandSpec spec, OptionSpec option) {
        String[] free = Arrays.stream(option.names())
                .filter(name -> !spec.optionsMap().containsKey(name))
                .toArray(String[]::new);
        if (free.length > 0) {
            spec.addOption(option.toBuilder().names(free).build());
        }
    }

    private static OptionSpec refused(String flag) {
        return OptionSpec.builder(flag)
                .hidden(true)
                .preprocessor((arguments, spec, option, info) -> {
                    throw new ParameterException(spec.commandLine(), flag + " is not supported");
                })
                .build();
    }

    /** Keeps the parser's own message, which picocli would wrap in class names. */
    static <T> ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }
}
