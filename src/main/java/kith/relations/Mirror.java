package kith.relations;

import java.util.Map;
import kith.model.UserId;
import kith.store.Container;
import kith.store.Document;
import kith.store.Key;
import kith.store.Kind;
import kith.store.Listing;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a {@link Pair} in the partition of the user whom it is about. Follower lists come from
 * here, since the graph's {@code in()} asks every partition and cannot page by time. A mute or a
 * dismissal is not copied, but has a mirror, so that a user's partition names every record about
 * them.
 *
 * @param version that of the pair
 * @param blocked whether {@code from} blocks {@code user}
 */
public record Mirror(
    UserId user,
    UserId from,
    long version,
    @Nullable Follow follow,
    boolean blocked,
    boolean tombstone)
    implements Document {
  public static final Kind<Mirror> KIND =
      new Kind<>(Container.DERIVED, "mirror", Mirror.class, Packings.MIRROR);
  public static final Listing<Mirror> FOLLOWERS = new Listing<>(KIND, "followers");
  public static final Listing<Mirror> REQUESTS = new Listing<>(KIND, "requests");
  static final Listing<Mirror> BLOCKERS = new Listing<>(KIND, "blockers");

  public static Mirror of(Pair pair) {
    return new Mirror(
        pair.other(),
        pair.user(),
        pair.version(),
        pair.follow(),
        pair.blocking(),
        pair.tombstone());
  }

  public static Key<Mirror> keyOf(UserId user, UserId from) {
    return KIND.key(user.key(), from.key());
  }

  @Override
  public Key<Mirror> key() {
    return keyOf(user, from);
  }

  public boolean following() {
    return follow != null && !follow.requested();
  }

  @Override
  public Map<String, Long> listings() {
    if (follow != null) {
      return Map.of((follow.requested() ? REQUESTS : FOLLOWERS).name(), follow.rank());
    }
    return blocked ? Map.of(BLOCKERS.name(), 0L) : Map.of();
  }
}
