package org.madrigal.doctor.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Printable;

/** All that the doctor found, with what a bug report needs. */
record Diagnosis(
        boolean fit,
        String version,
        String java,
        String system,
        String uri,
        List<Adapter> adapters,
        List<Result> checks) {
    static Diagnosis of(String uri, List<Adapter> adapters, List<Result> checks) {
        return new Diagnosis(
                checks.stream().noneMatch(Result::hasFailed),
                String.valueOf(Diagnosis.class.getPackage().getImplementationVersion()),
                System.getProperty("java.vendor") + " " + Runtime.version(),
                Stream.of("os.name", "os.version", "os.arch")
                        .map(System::getProperty)
                        .collect(Collectors.joining(" ")),
                uri,
                adapters,
                checks);
    }

    String text() {
        var text = new StringBuilder();
        for (Result result : checks) {
            text.append("%-8s %-12s %s%n".formatted(result.verdict(), result.check(), Printable.of(result.detail())));
            if (result.cure() != null) {
                text.append("%-21s %s%n".formatted("", Printable.of(result.cure())));
            }
        }
        return text
                + (fit
                        ? "This host can manage its fabric."
                        : "This host cannot manage a fabric until what failed is mended.");
    }

    String json() throws JsonProcessingException {
        var values = new SimpleModule();
        Stream.of(Guid.class, Gid.class, Lid.class, Result.Verdict.class)
                .forEach(type -> values.addSerializer(type, ToStringSerializer.instance));
        return JsonMapper.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                .addModule(values)
                .build()
                .writerWithDefaultPrettyPrinter()
                .writeValueAsString(this);
    }
}
