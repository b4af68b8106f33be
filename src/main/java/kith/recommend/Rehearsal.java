package kith.recommend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kith.graph.Neighbours.Hop;
import kith.model.UserId;
import kith.relations.Visibility;
import kith.store.DocumentStore;

/**
 * Builds shortlists by the code that serves, as if some follows had not been made. For one thread.
 */
public final class Rehearsal {
  /**
   * Those whom a user could be offered, in the order of the fixed blend.
   *
   * @param features a row of {@link Feature}s for each of them
   */
  @SuppressWarnings("ArrayRecordComponent") // A table of numbers, and never compared.
  public record Shortlist(List<String> keys, float[] features) {}

  private final DocumentStore store;
  private final Visibility visibility;
  private final GraphCache cache;
  private final Nodes nodes;
  private final Hiding hiding = new Hiding();

  public Rehearsal(DocumentStore store, Visibility visibility, GraphCache cache) {
    this.store = store;
    this.visibility = visibility;
    this.cache = cache;
    nodes = cache.nodes();
  }

  /** Takes, by a user's key, the keys of those whom they are not to seem to follow from now on. */
  public void hideOnly(Map<String, Set<String>> hidden) {
    hiding.showAll();
    hidden.forEach(
        (user, followees) ->
            followees.forEach(followee -> hiding.hide(nodes.of(user), nodes.of(followee))));
  }

  /**
   * {@code admirers} are keys of those who seem to follow this user, even if that is hidden from
   * all others.
   */
  public Shortlist shortlistOf(UserId user, Set<String> admirers, int depth) {
    return hiding.showing(
        nodes.of(user.key()), nodes.of(List.copyOf(admirers)), () -> shortlistOf(user, depth));
  }

  Shortlist shortlistOf(UserId user, int depth) {
    try (var candidates =
        new Candidates(new Circle(user, store, visibility, nodes, hiding), store, cache)) {
      List<Ranker.Ranked> all = candidates.ranker.shortlist(depth);
      float[] table = candidates.featuresOf(all);
      List<String> keys = new ArrayList<>();
      int row = 0;
      for (Ranker.Chosen chosen : candidates.ranker.first(all.size(), all, candidates::mayOffer)) {
        while (all.get(row).node() != chosen.ranked().node()) {
          row++;
        }
        System.arraycopy(
            table, row * Feature.COUNT, table, keys.size() * Feature.COUNT, Feature.COUNT);
        keys.add(nodes.key(chosen.ranked().node()));
      }
      return new Shortlist(keys, Arrays.copyOf(table, keys.size() * Feature.COUNT));
    }
  }

  /** The keys of the categories that each of some users likes. Cost: a traversal for every 400. */
  public List<Set<String>> likesOf(List<String> users) {
    return Arrays.stream(nodes.lists(nodes.of(users), Hop.LIKED))
        .map(liked -> Set.copyOf(nodes.keys(liked)))
        .toList();
  }

  /** The edges of the graph that the shortlists so far have needed. */
  public long edgesRead() {
    return hiding.edgesRead();
  }
}
