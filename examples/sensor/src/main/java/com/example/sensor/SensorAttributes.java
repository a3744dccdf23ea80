package com.example.sensor;

import java.util.List;
import org.madrigal.api.AttributeTypes;
import org.madrigal.wire.AttributeType;
import org.osgi.service.component.annotations.Component;

@Component
public final class SensorAttributes implements AttributeTypes {
    @Override
    public List<AttributeType<?>> types() {
        return List.of(Temperatures.TYPE);
    }
}
