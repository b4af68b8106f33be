package kith.relations;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import kith.model.Category;
import kith.model.KithException;
import kith.model.UserId;
import kith.paging.PageRequest;
import kith.store.DocumentStore;
import kith.store.Listing;
import kith.users.Chunk;
import kith.users.Profile;
import kith.users.Profiles;

/** How one user stands with others, and what they share. */
public final class Comparisons {
  /** How many people there are, and the first few. */
  public record Sample(int count, List<Chunk> items) {}

  /** Whom both follow; whom the user follows that follow the other; what both like. */
  public record InCommon(Sample following, Sample knownFollowers, List<Category> categories) {}

  private final DocumentStore store;
  private final Profiles profiles;
  private final Visibility visibility;

  public Comparisons(DocumentStore store, Profiles profiles, Visibility visibility) {
    this.store = store;
    this.profiles = profiles;
    this.visibility = visibility;
  }

  /** One row for each of the others whom the user may see, in the order asked. */
  public List<Relationship> relationships(UserId user, List<UserId> others) {
    if (others.isEmpty() || others.size() > PageRequest.MOST) {
      throw KithException.invalid("with", "must name 1 to 100 users, not " + others.size());
    }
    Visibility.Sight sight = visibility.of(user);
    List<String> keys = others.stream().map(UserId::key).distinct().toList();
    return Relationship.read(store, profiles.require(user), shown(keys, sight::seesAsBlocker));
  }

  /** Exact. Cost: six round trips, and reads in proportion to what the user follows and likes. */
  public InCommon inCommon(UserId user, UserId other, int limit) {
    Visibility.Sight sight = visibility.of(user);
    Relations.requireTwo(user, other);
    if (!sight.seesListsOf(sight.require(other))) {
      return new InCommon(new Sample(0, List.of()), new Sample(0, List.of()), List.of());
    }
    List<String> mine = Listing.names(store.positions(Pair.FOLLOWING, user.key()));
    List<String> liked = Listing.names(store.positions(Like.LIKED, user.key()));
    return new InCommon(
        sample(store.among(Pair.FOLLOWING, other.key(), mine), sight, limit),
        sample(store.among(Mirror.FOLLOWERS, other.key(), mine), sight, limit),
        store
            .existing(liked.stream().map(name -> Like.KIND.key(other.key(), name)).toList())
            .stream()
            .filter(Like::liked)
            .map(Like::category)
            .toList());
  }

  private Sample sample(List<String> keys, Visibility.Sight sight, int limit) {
    List<Profile> people = shown(keys, sight::sees);
    return new Sample(people.size(), people.stream().limit(limit).map(Profile::chunk).toList());
  }

  private List<Profile> shown(List<String> keys, Predicate<Profile> test) {
    return profiles.inOrder(keys).stream().filter(Objects::nonNull).filter(test).toList();
  }
}
