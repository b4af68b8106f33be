package kith.recommend;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kith.feeds.Head;
import kith.feeds.Heads;
import kith.posts.PostKey;
import kith.store.Listing;
import org.jspecify.annotations.Nullable;

/**
 * Gathers and scores posts for one viewer. Cost: a traversal and three read-manys, unless cached.
 */
final class PostCandidates {
  /** Beside the viewer's own: those that most of their followees like. */
  private static final int MOST_FOLLOWEE_CATEGORIES = 10;

  // What the first post of a list gets. The tenth gets half of that.
  private static final double LIKED_BY_A_FOLLOWEE = 1;
  private static final double POPULAR_IN_A_CATEGORY = 0.5;
  private static final double NEW_IN_A_CATEGORY = 0.25;
  private static final double HALVING_PLACE = 9;

  /** Each further post by one author is marked down by this. */
  private static final double SAME_AUTHOR = 0.7;

  /** A candidate. The natural order is best first. */
  static final class Scored implements Comparable<Scored> {
    private final String name;
    double score;

    /** The likes of it that the heads show, the last one read first. */
    private @Nullable Liked liked;

    private Scored(String name) {
      this.name = name;
    }

    PostKey post() {
      return new PostKey(name);
    }

    @Override
    public int compareTo(Scored other) {
      return score != other.score ? Double.compare(other.score, score) : name.compareTo(other.name);
    }
  }

  private record Liked(String by, @Nullable Liked earlier) {}

  /** The head of the likes of each of the newest followees who may feed suggestions. */
  final List<Head> likes;

  /** The keys of the categories that those followees like. */
  final Set<String> followeeCategories = new HashSet<>();

  /** By the post's name. */
  private final Map<String, Scored> scores;

  /** The same, in the order in which they lie in memory, which is far quicker to go through. */
  private final List<Scored> all = new ArrayList<>();

  private double lowest = 1;

  PostCandidates(Circle circle, Set<String> muted, Heads heads) {
    List<String> followees = circle.nodes.keys(circle.followees);
    followees.removeAll(muted);
    likes = heads.read(Head.Of.LIKES, followees);
    Map<String, Double> interests =
        interests(circle, muted.isEmpty() ? circle.followees : circle.nodes.of(followees));
    List<String> categories = List.copyOf(interests.keySet());
    List<Head> popular = heads.read(Head.Of.POPULAR, categories);
    List<Head> newest = heads.read(Head.Of.NEWEST, categories);

    scores =
        new HashMap<>(
            2
                * Stream.of(likes, popular, newest)
                    .flatMap(List::stream)
                    .mapToInt(head -> head.places().size())
                    .sum());
    likes.forEach(head -> add(head, LIKED_BY_A_FOLLOWEE));
    popular.forEach(
        head -> add(head, POPULAR_IN_A_CATEGORY * interests.getOrDefault(head.owner(), 0.0)));
    newest.forEach(
        head -> add(head, NEW_IN_A_CATEGORY * interests.getOrDefault(head.owner(), 0.0)));
  }

  /** The keys of the followees whose heads show a like of a post, newest followee first. */
  Set<String> likersOf(PostKey post) {
    Deque<String> likers = new ArrayDeque<>();
    Scored scored = scores.get(post.value());
    for (Liked like = scored == null ? null : scored.liked; like != null; like = like.earlier()) {
      likers.addFirst(like.by());
    }
    return new LinkedHashSet<>(likers);
  }

  /**
   * A category of the viewer's own weighs 1, and each adds half the share of followees who like it.
   */
  private Map<String, Double> interests(Circle circle, int[] followees) {
    var byNode = new Int2DoubleOpenHashMap();
    circle.likesOf(followees).vote(byNode, 0.5);
    Map<String, Double> shares = new HashMap<>();
    byNode.forEach((category, share) -> shares.put(circle.nodes.key(category), share));
    followeeCategories.addAll(shares.keySet());
    Map<String, Double> interests = new HashMap<>();
    shares.entrySet().stream()
        .sorted(
            Map.Entry.<String, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry::getKey))
        .limit(MOST_FOLLOWEE_CATEGORIES)
        .forEach(share -> interests.put(share.getKey(), share.getValue()));
    circle
        .nodes
        .keys(circle.categories)
        .forEach(mine -> interests.put(mine, 1 + shares.getOrDefault(mine, 0.0)));
    return interests;
  }

  private void add(Head head, double weight) {
    List<Listing.Position> places = head.places();
    for (int i = 0; i < places.size(); i++) {
      Scored scored = scores.computeIfAbsent(places.get(i).name(), this::candidate);
      scored.score += weight / (1 + i / HALVING_PLACE);
      if (head.of() == Head.Of.LIKES) {
        scored.liked = new Liked(head.owner(), scored.liked);
      }
    }
  }

  private Scored candidate(String name) {
    var scored = new Scored(name);
    all.add(scored);
    return scored;
  }

  /**
   * The candidates that pass a test, best first. A page needs a few of thousands, so they are
   * sorted as they are taken.
   */
  Iterator<Scored> ranked(Predicate<PostKey> wanted) {
    var unmarked = new PriorityQueue<>(all);
    var marked = new PriorityQueue<Scored>();
    Map<String, Double> marks = new HashMap<>();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        // A mark never raises a score, so the best that is marked wins once no other could beat it.
        while (!unmarked.isEmpty()
            && (marked.isEmpty() || unmarked.element().compareTo(marked.element()) < 0)) {
          Scored next = unmarked.remove();
          if (wanted.test(next.post())) {
            next.score *=
                marks.merge(next.post().author(), 1.0, (mark, first) -> mark * SAME_AUTHOR);
            marked.add(next);
          }
        }
        return !marked.isEmpty();
      }

      @Override
      public Scored next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        lowest = Math.min(lowest, marked.element().score);
        return marked.remove();
      }
    };
  }

  /** Scores further posts, in their order, below all that were taken before. */
  Iterator<Scored> afterTheRest(List<PostKey> posts, Predicate<PostKey> wanted) {
    List<Scored> ranked = new ArrayList<>();
    for (PostKey post : posts) {
      if (wanted.test(post) && !scores.containsKey(post.value())) {
        lowest *= 0.99;
        var scored = new Scored(post.value());
        scored.score = lowest;
        ranked.add(scored);
      }
    }
    return ranked.iterator();
  }
}
