package kith.recommend;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import kith.model.SelfWritten;

/** An item of a ranked list of people. Scores compare only within one viewer's list. */
public record SuggestedPerson(ChunkJson user, double score, Reason reason) implements SelfWritten {
  private static final SerializedString USER = new SerializedString("user");
  private static final SerializedString SCORE = new SerializedString("score");
  private static final SerializedString REASON = new SerializedString("reason");

  public SuggestedPerson {
    score = Scores.rounded(score);
  }

  @Override
  public void serialize(JsonGenerator out, SerializerProvider serializers) throws IOException {
    out.writeStartObject();
    out.writeFieldName(USER);
    user.serialize(out, serializers);
    out.writeFieldName(SCORE);
    out.writeNumber(score);
    out.writeFieldName(REASON);
    reason.serialize(out, serializers);
    out.writeEndObject();
  }
}
