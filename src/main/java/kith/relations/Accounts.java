package kith.relations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import kith.model.KithException;
import kith.model.Text;
import kith.model.UserId;
import kith.model.Username;
import kith.store.DocumentStore;
import kith.store.WatchedCache;
import kith.users.Profile;
import kith.users.Users;

/** A user's profile and stats, as a viewer may see them. */
public final class Accounts {
  /** The counts include people whom the viewer cannot see. */
  public record Stats(
      UserId user, long followers, long following, long totalPosts, long totalPoints) {}

  private static final int HEAP_SHARE = 100;
  private static final int STATS_BYTES = 250;

  private final DocumentStore store;
  private final Users users;
  private final Visibility visibility;
  private final WatchedCache<UserId, Stats> counts;

  public Accounts(DocumentStore store, Users users, Visibility visibility) {
    this.store = store;
    this.users = users;
    this.visibility = visibility;
    counts =
        new WatchedCache<>(
            store,
            HEAP_SHARE,
            stats -> STATS_BYTES,
            ids -> ids.stream().collect(toMap(id -> id, this::count)));
    store.watch(Tally.KIND, tally -> counts.drop(tally.user()));
    store.watch(Audience.KIND, audience -> counts.drop(audience.user()));
    // An erasure deletes the counters, which no watcher sees.
    store.watch(Profile.KIND, user -> counts.drop(user.id()));
  }

  public ObjectNode byId(UserId id, Viewer viewer) {
    Visibility.Sight sight = visibility.of(viewer);
    Profile user = sight.require(id);
    return user.toJson(sight.isInsider(user));
  }

  public ObjectNode byUsername(Username username, Viewer viewer) {
    Visibility.Sight sight = visibility.of(viewer);
    Profile user = users.named(username);
    if (user == null || !sight.sees(user)) {
      throw KithException.notFound("no user has the username " + Text.quote(username.value()));
    }
    return user.toJson(sight.isInsider(user));
  }

  /**
   * Cost: two round trips. They are cached only where no other instance may have moved a counter.
   */
  public Stats stats(UserId id, Viewer viewer) {
    visibility.of(viewer).require(id);
    return store.isShared() ? count(id) : requireNonNull(counts.get(id));
  }

  private Stats count(UserId id) {
    Tally own = Tally.orZero(store.find(Tally.KIND.key(id.key())), id);
    Audience audience = Audience.orZero(store.find(Audience.KIND.key(id.key())), id);
    return new Stats(id, audience.followers(), own.following(), own.posts(), audience.points());
  }
}
