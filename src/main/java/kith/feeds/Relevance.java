package kith.feeds;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import kith.model.Category;
import kith.model.UserId;
import kith.posts.PostKey;
import kith.posts.Reaction;
import kith.posts.ShownPost;
import kith.relations.Mirror;
import kith.store.DocumentStore;

/**
 * Scores posts for one reader: their ties to the author, their interests and its heat, by its age.
 */
final class Relevance {
  private static final double FOLLOWED = 1;
  private static final double FOLLOWS_BACK = 0.5;

  /** For each of the author's posts among the reader's latest likes, with a falling return. */
  private static final double LIKED_BEFORE = 0.5;

  private static final double LIKED_CATEGORY = 0.7;
  private static final double HEAT = 0.4;
  private static final int LATEST_LIKES = 100;

  /** A post of this age has half its score. */
  private static final double HALVING_MICROS = (double) TimeUnit.DAYS.toMicros(1);

  private final Set<String> followed;
  private final Set<String> followers;
  private final Map<String, Long> likesByAuthor;
  private final Set<String> categories;
  private final long now;

  /** Cost: two round trips. */
  Relevance(
      DocumentStore store,
      UserId reader,
      List<Head> authors,
      List<String> categories,
      List<ShownPost> posts,
      long now) {
    this.followed = authors.stream().map(Head::owner).collect(toSet());
    this.categories = Set.copyOf(categories);
    this.now = now;
    followers =
        Set.copyOf(
            store.among(
                Mirror.FOLLOWERS,
                reader.key(),
                posts.stream().map(post -> post.at().author()).distinct().toList()));
    likesByAuthor =
        PostKey.at(store.places(Reaction.LIKED, reader.key(), null, LATEST_LIKES)).stream()
            .collect(groupingBy(PostKey::author, Collectors.counting()));
  }

  /** Whether the author is the reader, or someone they follow. */
  boolean isFollowed(ShownPost post) {
    return followed.contains(post.at().author());
  }

  /** Zero for a stranger's post in none of the reader's categories. */
  double of(ShownPost post) {
    String author = post.at().author();
    boolean interesting =
        post.categories().stream().map(Category::key).anyMatch(categories::contains);
    if (!interesting && !isFollowed(post)) {
      return 0;
    }
    double ties =
        (isFollowed(post) ? FOLLOWED : 0)
            + (followers.contains(author) ? FOLLOWS_BACK : 0)
            + LIKED_BEFORE * Math.log1p((double) likesByAuthor.getOrDefault(author, 0L));
    double heat = HEAT * Math.log1p((double) post.stats().heat().likes(now));
    return (ties + (interesting ? LIKED_CATEGORY : 0) + heat)
        / (1 + Math.max(0, now - post.date()) / HALVING_MICROS);
  }
}
