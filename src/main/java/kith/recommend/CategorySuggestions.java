package kith.recommend;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.model.Slices;
import kith.model.UserId;
import kith.paging.Page;
import kith.paging.PageRequest;
import kith.paging.RankedPage;
import kith.relations.Catalogue;
import kith.relations.LikeCount;
import kith.relations.Visibility;
import kith.store.DocumentStore;

/** Categories that a user's followees like, that go with the user's own, or that are popular. */
public final class CategorySuggestions {
  /** People who like the same categories, whose other likes are read. */
  private static final int MOST_PEERS = 150;

  private static final double FOLLOWEES_WEIGHT = 0.5;
  private static final double POPULAR_WEIGHT = 0.1;

  /** The other sources still rank the categories that a model does not know. */
  private static final double BESIDE_A_MODEL = 0.1;

  private final DocumentStore store;
  private final Visibility visibility;
  private final GraphCache cache;
  private final Catalogue catalogue;
  private final Models models;

  public CategorySuggestions(
      DocumentStore store, Visibility visibility, GraphCache cache, Models models) {
    this.store = store;
    this.models = models;
    this.visibility = visibility;
    this.cache = cache;
    this.catalogue = new Catalogue(store);
  }

  public Page<SuggestedCategory> page(UserId viewer, PageRequest request) {
    var page = new RankedPage<SuggestedCategory>("suggested-categories/" + viewer, request);
    Circle circle = new Circle(viewer, store, visibility, cache);
    Fan followees = circle.likesOf(circle.followees);
    Fan peers = circle.likesOf(peers(circle));

    var scores = new Int2DoubleOpenHashMap();
    Affinities model = models.categories();
    double votes = model != null && addLearned(scores, circle, model) ? BESIDE_A_MODEL : 1;
    followees.vote(scores, votes * FOLLOWEES_WEIGHT);
    peers.vote(scores, votes);
    addPopular(scores, circle, page.depth() + circle.ties.liked().length, votes * POPULAR_WEIGHT);
    Arrays.stream(circle.ties.liked()).forEach(scores::remove);

    List<String> best =
        circle.nodes.keys(scores.keySet().toIntArray()).stream()
            .filter(key -> !page.has(key))
            .sorted(
                Comparator.comparingDouble((String key) -> -scores.get(circle.nodes.of(key)))
                    .thenComparing(key -> key))
            .toList();
    for (List<String> slice : Slices.of(best, 2 * page.wanted())) {
      Map<String, LikeCount> counts = countsToShow(circle, slice);
      for (String key : slice) {
        LikeCount count = counts.get(key);
        int node = circle.nodes.of(key);
        if (count != null) {
          page.offer(
              key,
              () ->
                  new SuggestedCategory(
                      count.category(),
                      scores.get(node),
                      explain(node, count, circle, followees, peers)));
        }
      }
      if (page.wanted() == 0) {
        break;
      }
    }
    return page.build();
  }

  /**
   * Whichever source found them: a model may remember one that nobody likes any more, or only
   * private accounts.
   */
  private Map<String, LikeCount> countsToShow(Circle circle, List<String> keys) {
    Map<String, LikeCount> counts = new HashMap<>();
    Map<String, Long> likes = new HashMap<>();
    for (LikeCount count : store.existing(keys.stream().map(LikeCount.KIND::key).toList())) {
      counts.put(count.category().key(), count);
      likes.put(count.category().key(), count.likes());
    }
    counts.keySet().removeAll(Popularity.secret(circle, likes));
    return counts;
  }

  private int[] peers(Circle circle) {
    try (Evidence evidence = cache.table(circle.nodes)) {
      new Walk(circle, evidence).sharedCategories();
      evidence.total(circle.me);
      return circle.members(evidence.strongest(MOST_PEERS, Signal.SHARED_CATEGORIES));
    }
  }

  /** False if the model knows none of the viewer's categories. */
  private static boolean addLearned(Int2DoubleOpenHashMap scores, Circle circle, Affinities model) {
    float[] learned = model.score(Set.copyOf(circle.nodes.keys(circle.ties.liked())));
    for (int i = 0; i < learned.length; i++) {
      if (learned[i] > 0) {
        scores.put(circle.nodes.of(model.categories().get(i)), learned[i]);
      }
    }
    return !scores.isEmpty();
  }

  private void addPopular(Int2DoubleOpenHashMap scores, Circle circle, int depth, double weight) {
    List<Catalogue.Entry> popular = catalogue.mostLiked(2 * depth);
    for (Catalogue.Entry entry : popular) {
      scores.addTo(
          circle.nodes.of(entry.name().key()), weight * entry.likes() / popular.get(0).likes());
    }
  }

  private static Reason explain(
      int category, LikeCount count, Circle circle, Fan followees, Fan peers) {
    int[] via = followees.reaching(category, Integer.MAX_VALUE);
    if (via.length > 0) {
      boolean exact = circle.hasEveryFollowee() && !followees.mayMiss(category);
      return Reason.likedBy(via.length, exact, via, circle);
    }
    int[] likedWith =
        Arrays.stream(circle.categories)
            .filter(mine -> likedTogether(peers, mine, category))
            .limit(Reason.MOST_NAMED)
            .toArray();
    return likedWith.length == 0
        ? Reason.popular(count.likes())
        : Reason.sharedCategories(circle.named(likedWith));
  }

  private static boolean likedTogether(Fan people, int one, int another) {
    return Arrays.stream(people.lists())
        .anyMatch(liked -> Lists.contains(liked, one) && Lists.contains(liked, another));
  }
}
