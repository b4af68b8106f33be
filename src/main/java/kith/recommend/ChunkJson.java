package kith.recommend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import kith.model.Json;
import kith.model.SelfWritten;
import kith.users.Chunk;

/** A user's chunk, written once for all the replies that name them. A page names forty people. */
public final class ChunkJson extends SerializedString implements SelfWritten {
  private static final long serialVersionUID = 1;

  ChunkJson(Chunk chunk) {
    super(new String(Json.bytes(chunk), UTF_8));
    // Made now, the bytes lie beside this in memory.
    _unquotedUTF8Ref = getValue().getBytes(UTF_8);
  }

  @Override
  public void serialize(JsonGenerator out, SerializerProvider unused) throws IOException {
    out.writeRawValue(this);
  }
}
