package kith.recommend;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import kith.model.Category;
import kith.model.SelfWritten;
import org.jspecify.annotations.Nullable;

/**
 * Why something is suggested. Every part is true of the graph, and may be shown to the viewer.
 *
 * @param count how many people or categories the reason rests on, where that is known exactly
 * @param atLeast stands in for {@code count} where only part of a large neighbourhood was read
 * @param via up to three of those people, all followed by the viewer
 */
public record Reason(
    String kind,
    @Nullable Long count,
    @Nullable Long atLeast,
    @Nullable List<ChunkJson> via,
    @Nullable List<Category> categories)
    implements SelfWritten {
  static final int MOST_NAMED = 3;

  static final Reason FOLLOWS_YOU = new Reason("follows-you", null, null, null, null);

  /**
   * Followed by people whose follows are like the viewer's. They are strangers, so none is named.
   */
  static final Reason FOLLOWED_BY_SIMILAR = new Reason("similar-follows", null, null, null, null);

  static Reason followedBy(long count, boolean exact, int[] via, Circle circle) {
    return people("followed-by", count, exact, via, circle);
  }

  /** The viewer and the suggested person both follow {@code via}. */
  static Reason bothFollow(long count, boolean exact, int[] via, Circle circle) {
    return people("similar-follows", count, exact, via, circle);
  }

  static Reason likedBy(long count, boolean exact, int[] via, Circle circle) {
    return people("liked-by", count, exact, via, circle);
  }

  private static Reason people(String kind, long count, boolean exact, int[] via, Circle circle) {
    List<ChunkJson> chunks = new ArrayList<>(MOST_NAMED);
    for (Facts member : circle.nodes.facts(Lists.first(MOST_NAMED, via))) {
      if (member != null && circle.sight.sees(member.profile())) {
        chunks.add(member.chunk());
      }
    }
    return new Reason(kind, exact ? count : null, exact ? null : count, chunks, null);
  }

  static Reason sharedCategories(List<Category> categories) {
    return new Reason("shared-categories", null, null, null, categories);
  }

  static Reason popular(long count) {
    return new Reason("popular", count, null, null, null);
  }

  @Override
  public void serialize(JsonGenerator out, SerializerProvider serializers) throws IOException {
    out.writeStartObject();
    out.writeStringField("kind", kind);
    if (count != null) {
      out.writeNumberField("count", count);
    }
    if (atLeast != null) {
      out.writeNumberField("atLeast", atLeast);
    }
    if (via != null) {
      out.writeArrayFieldStart("via");
      for (ChunkJson member : via) {
        member.serialize(out, serializers);
      }
      out.writeEndArray();
    }
    if (categories != null) {
      serializers.defaultSerializeField("categories", categories, out);
    }
    out.writeEndObject();
  }
}
