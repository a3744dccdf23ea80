package org.madrigal.launcher.internal.control;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.madrigal.launcher.internal.control.Status.Section;

/** A status for programs. It is written with Jackson's generator, since a mapper would treble the launcher's run time. */
public final class StatusJson {
    private final JsonGenerator json;
    private final Map<String, String> unknown = new LinkedHashMap<>();

    private interface Fields<T> {
        void write(T item) throws IOException;
    }

    private StatusJson(JsonGenerator json) {
        this.json = json;
    }

    public static String of(Status status) throws IOException {
        StringWriter text = new StringWriter();
        JsonFactory factory =
                JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
        try (JsonGenerator json = factory.createGenerator(text).useDefaultPrettyPrinter()) {
            new StatusJson(json).write(status);
        }
        return text + "\n";
    }

    private void write(Status status) throws IOException {
        json.writeStartObject();
        json.writeStringField("state", status.state().label());
        optional("detail", status.detail());
        json.writeStringField("home", status.home());
        optional("pid", status.pid());
        optional("version", status.version());
        section("ports", status.ports(), this::port);
        section("sweeps", status.sweeps(), this::sweep);
        section("failedBundles", status.failedBundles(), this::problem);
        section("stoppedBundles", status.stoppedBundles(), name -> json.writeStringField("subject", name));
        section("badSettings", status.badSettings(), this::problem);
        section("refusedJars", status.refusedJars(), this::problem);
        json.writeObjectFieldStart("unknown");
        for (Map.Entry<String, String> reason : unknown.entrySet()) {
            json.writeStringField(reason.getKey(), reason.getValue());
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    /** A list that could not be seen is null, which no script takes for an empty one. */
    private <T> void section(String key, Section<T> section, Fields<T> fields) throws IOException {
        section.unknown().ifPresent(reason -> unknown.put(key, reason));
        if (section.unknown().isPresent() && section.items().isEmpty()) {
            json.writeNullField(key);
            return;
        }
        json.writeArrayFieldStart(key);
        for (T item : section.items()) {
            json.writeStartObject();
            fields.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void port(Status.Port port) throws IOException {
        json.writeStringField("uri", port.uri());
        json.writeStringField("state", port.state());
        json.writeBooleanField("simulated", port.simulated());
        optional("problem", port.problem());
    }

    private void sweep(Status.Sweep sweep) throws IOException {
        json.writeStringField("uri", sweep.uri());
        optional("lastSweep", sweep.ended().map(Instant::toString));
        optional("problem", sweep.problem());
        json.writeFieldName("warnings");
        json.writeArray(
                sweep.warnings().toArray(String[]::new), 0, sweep.warnings().size());
    }

    private void problem(Status.Problem problem) throws IOException {
        json.writeStringField("kind", problem.kind());
        json.writeStringField("subject", problem.subject());
        json.writeStringField("source", problem.source());
        json.writeStringField("cause", problem.cause());
    }

    private void optional(String key, Optional<?> value) throws IOException {
        json.writeObjectField(key, value.orElse(null));
    }
}
