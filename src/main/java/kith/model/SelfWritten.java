package kith.model;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;

/** A part of a busy reply, which writes its own JSON. Replies carry no names of types. */
public interface SelfWritten extends JsonSerializable {
  @Override
  default void serializeWithType(
      JsonGenerator out, SerializerProvider serializers, TypeSerializer unused) throws IOException {
    serialize(out, serializers);
  }
}
