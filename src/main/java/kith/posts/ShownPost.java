package kith.posts;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.List;
import kith.model.Category;
import kith.model.SelfWritten;
import kith.users.Profile;
import org.jspecify.annotations.Nullable;

/**
 * A post that has passed the visibility rule, as one viewer gets it. That rule needs the author's
 * profile, so the chunk is taken from there, and is right even before a rename has reached the
 * post.
 */
public final class ShownPost implements SelfWritten {
  private final Card card;
  private final Profile author;
  private final boolean hasViewer;
  private final @Nullable Reaction reaction;
  private final boolean inQueue;

  ShownPost(Card card, Profile author, boolean hasViewer, @Nullable Reaction reaction) {
    this(card, author, hasViewer, reaction, false);
  }

  private ShownPost(
      Card card, Profile author, boolean hasViewer, @Nullable Reaction reaction, boolean inQueue) {
    this.inQueue = inQueue;
    this.card = card;
    this.author = author;
    this.hasViewer = hasViewer;
    this.reaction = reaction;
  }

  public PostKey at() {
    return card.at();
  }

  public Profile author() {
    return author;
  }

  /** In microseconds. */
  public long date() {
    return card.date();
  }

  public List<PostKey> ancestors() {
    return card.ancestors();
  }

  public List<Category> categories() {
    return card.categories();
  }

  public PostStats stats() {
    return card.stats();
  }

  /** Whether it is held or pending. The viewer is then its author, or the server. */
  public boolean isWithheld() {
    return card.hold() != null;
  }

  public long revision() {
    return card.revision();
  }

  /** With the reason and the revision, as the operator gets it. Null unless it is held. */
  public @Nullable ShownPost forQueue() {
    Hold hold = card.hold();
    return hold == null || hold.isPending()
        ? null
        : new ShownPost(card, author, hasViewer, reaction, true);
  }

  /** Whether the viewer likes it. */
  public boolean liked() {
    return reaction != null && reaction.liked();
  }

  @Override
  public void serialize(JsonGenerator out, SerializerProvider serializers) throws IOException {
    out.writeStartObject();
    out.writeStringField("id", card.id());
    out.writeRaw(card.json());
    serializers.defaultSerializeField("createdBy", author.chunk(), out);
    if (inQueue) {
      out.writeObjectFieldStart("moderationDetail");
      out.writeStringField("reason", requireNonNull(card.hold()).reason());
      out.writeNumberField("revision", card.revision());
      out.writeEndObject();
    }
    if (hasViewer) {
      out.writeObjectFieldStart("viewer");
      out.writeBooleanField("liked", liked());
      out.writeNumberField("points", reaction == null ? 0 : reaction.points());
      out.writeEndObject();
    }
    out.writeEndObject();
  }
}
