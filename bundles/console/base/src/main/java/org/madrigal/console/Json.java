package org.madrigal.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.io.UncheckedIOException;
import java.util.Map;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Payload;

/** The output of {@code --json}. */
final class Json {
    private Json() {}

    /** Each call has its own mapper and type cache, since a shared one would keep the classes of bundles that have gone. */
    static String of(Object data) {
        // Escaping all but ASCII keeps a terminal safe from a node's name without changing the name.
        JsonMapper mapper = JsonMapper.builder()
                .typeFactory(TypeFactory.createDefaultInstance())
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .addModule(new SimpleModule()
                        .addSerializer(Guid.class, ToStringSerializer.instance)
                        .addSerializer(Gid.class, ToStringSerializer.instance)
                        .addSerializer(DirectedRoute.class, ToStringSerializer.instance)
                        .addSerializer(Attribute.class, new StdDelegatingSerializer(new AsFields())))
                .build();
        try {
            return mapper.writerWithDefaultPrettyPrinter().writeValueAsString(data);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without the keys. */
    private static final class AsFields extends StdConverter<Attribute<?>, Map<String, Object>> {
        @Override
        public Map<String, Object> convert(Attribute<?> value) {
            return data(value.type(), value.toPayload());
        }

        private static <A extends Attribute<A>> Map<String, Object> data(AttributeType<A> type, Payload bytes) {
            return Fields.of(type.decode(bytes)).data();
        }
    }
}
