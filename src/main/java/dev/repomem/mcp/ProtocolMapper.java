package dev.repomem.mcp;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * A mapper that hands back a value which already has the wanted type. The SDK converts the parameters of every request,
 * and Jackson would copy ours through JSON, after building deserializers that nothing else needs.
 */
final class ProtocolMapper extends ObjectMapper {
    @Override
    public <T> T convertValue(Object value, Class<T> type) {
        return type.isInstance(value) ? type.cast(value) : super.convertValue(value, type);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The signature is Jackson's.
    public <T> T convertValue(Object value, JavaType type) {
        return !type.hasGenericTypes() && type.getRawClass().isInstance(value)
                ? (T) value
                : super.convertValue(value, type);
    }
}
