package kith.relations;

import java.util.HashMap;
import java.util.Map;
import kith.model.UserId;
import kith.store.Container;
import kith.store.Document;
import kith.store.Key;
import kith.store.Kind;
import kith.store.Listing;
import kith.users.Profile;
import org.jspecify.annotations.Nullable;

/**
 * All that one user has done about another, in the first one's partition.
 *
 * <p>Nobody writes in another's partition to end or grant a follow. They raise {@code cuts} or set
 * {@code accepted} in their own record, and {@link #liveFollow} reads the two records together. So
 * a block and a quick unblock, which the feed shows as one change, still end the follow, and a
 * follow that races a block loses.
 *
 * @param otherCreated the other's {@link Profile#created}, so that this binds no later user
 * @param blockedAt in microseconds, like {@code mutedAt}; zero for never
 * @param cuts how often the user has blocked, rejected or removed the other
 * @param accepted the time of the other's request that the user granted
 */
public record Pair(
    UserId user,
    UserId other,
    long otherCreated,
    long version,
    @Nullable Follow follow,
    long blockedAt,
    long mutedAt,
    boolean dismissed,
    int cuts,
    long accepted)
    implements Document {
  public static final Kind<Pair> KIND =
      new Kind<>(Container.LEDGER, "pair", Pair.class, Packings.PAIR);
  public static final Listing<Pair> FOLLOWING = new Listing<>(KIND, "following");
  static final Listing<Pair> BLOCKS = new Listing<>(KIND, "blocks");
  public static final Listing<Pair> MUTES = new Listing<>(KIND, "mutes");

  public static final Listing<Pair> REQUESTED = new Listing<>(KIND, "requested");

  /** Muted or dismissed. */
  public static final Listing<Pair> UNWANTED = new Listing<>(KIND, "unwanted");

  /** Those whose follow the user ever ended or granted. */
  public static final Listing<Pair> RULED = new Listing<>(KIND, "ruled");

  public static Key<Pair> keyOf(UserId user, UserId other) {
    return KIND.key(user.key(), other.key());
  }

  /** The record, or a blank one if there is none about this holder of the other's id. */
  static Pair orBlank(@Nullable Pair pair, UserId user, Profile other) {
    return pair != null && pair.otherCreated >= other.created()
        ? pair
        : blank(user, other.id(), other.created());
  }

  static Pair blank(UserId user, UserId other, long otherCreated) {
    return new Pair(user, other, otherCreated, 0, null, 0, 0, false, 0, 0);
  }

  @Override
  public Key<Pair> key() {
    return keyOf(user, other);
  }

  Key<Pair> reverseKey() {
    return KIND.key(other.key(), user.key());
  }

  /** Whether a granted follow is recorded. The other side may just have cut it. */
  public boolean following() {
    return follow != null && !follow.requested();
  }

  public boolean blocking() {
    return blockedAt != 0;
  }

  public boolean muting() {
    return mutedAt != 0;
  }

  /** Whether the user ever ended or granted the other's follow. */
  boolean hasRuled() {
    return cuts > 0 || accepted != 0;
  }

  /** The follow as it really stands, given what the other has done about it. */
  @Nullable Follow liveFollow(@Nullable Pair reverse, Profile target, long now) {
    if (follow == null || isCut(follow, reverse)) {
      return null;
    }
    boolean granted =
        follow.requested()
            && (target.openings() > follow.openingsSeen()
                || (reverse != null && reverse.accepted == follow.rank()));
    return granted ? new Follow(false, now, follow.source(), follow.cutsSeen(), 0) : follow;
  }

  /** A quick test that spares reading the target: false means that the follow stands as stored. */
  boolean mayBeOverruled(@Nullable Pair reverse) {
    return follow != null && (follow.requested() || isCut(follow, reverse));
  }

  private static boolean isCut(Follow follow, @Nullable Pair reverse) {
    return reverse != null && reverse.cuts > follow.cutsSeen();
  }

  @Override
  public Map<String, Long> listings() {
    Map<String, Long> listings = new HashMap<>(2);
    if (follow != null) {
      listings.put((following() ? FOLLOWING : REQUESTED).name(), follow.rank());
    }
    if (blocking()) {
      listings.put(BLOCKS.name(), blockedAt);
    }
    if (muting()) {
      listings.put(MUTES.name(), mutedAt);
    }
    if (muting() || dismissed) {
      listings.put(UNWANTED.name(), 0L);
    }
    if (hasRuled()) {
      listings.put(RULED.name(), 0L);
    }
    return listings;
  }

  @Override
  public boolean tombstone() {
    return follow == null && !blocking() && !muting() && !dismissed && !hasRuled();
  }

  Pair withVersion(long next) {
    return new Pair(
        user, other, otherCreated, next, follow, blockedAt, mutedAt, dismissed, cuts, accepted);
  }

  Pair withFollow(@Nullable Follow next) {
    return new Pair(
        user, other, otherCreated, version, next, blockedAt, mutedAt, dismissed, cuts, accepted);
  }

  Pair withBlockedAt(long time) {
    return new Pair(
        user, other, otherCreated, version, follow, time, mutedAt, dismissed, cuts, accepted);
  }

  Pair withMutedAt(long time) {
    return new Pair(
        user, other, otherCreated, version, follow, blockedAt, time, dismissed, cuts, accepted);
  }

  Pair withDismissal() {
    return new Pair(
        user, other, otherCreated, version, follow, blockedAt, mutedAt, true, cuts, accepted);
  }

  Pair withCut() {
    return new Pair(
        user,
        other,
        otherCreated,
        version,
        follow,
        blockedAt,
        mutedAt,
        dismissed,
        cuts + 1,
        accepted);
  }

  Pair withAccepted(long request) {
    return new Pair(
        user, other, otherCreated, version, follow, blockedAt, mutedAt, dismissed, cuts, request);
  }
}
