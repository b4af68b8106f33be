package kith.recommend;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import kith.relations.Mirror;
import kith.store.DocumentStore;
import kith.store.Listing;

/** One viewer's candidates to follow, gathered and with the known exclusions struck. */
final class Candidates implements AutoCloseable {
  final Exclusions exclusions;
  final Evidence evidence;
  final Ranker ranker;
  private final Explainer explainer;
  private final Features features;

  /** It borrows a table, until it is closed. */
  Candidates(Circle circle, DocumentStore store, GraphCache cache) {
    exclusions = Exclusions.forFollowing(circle);
    evidence = cache.table(circle.nodes);
    try {
      Walk walk = new Walk(circle, evidence);
      // Ending or granting a follow shows in the mirrors at once, and in the graph only later.
      walk.everywhere(circle.ties.hasRuled() ? mirroredFollowers(circle, store) : null);
      evidence.total(exclusions.known());
      ranker = new Ranker(circle, evidence);
      explainer = new Explainer(circle, walk, evidence);
      features = new Features(circle, walk, evidence, ranker);
    } catch (RuntimeException | Error e) {
      evidence.close();
      throw e;
    }
  }

  private static int[] mirroredFollowers(Circle circle, DocumentStore store) {
    return circle.nodes.of(
        Listing.names(
            store.places(Mirror.FOLLOWERS, circle.nodes.key(circle.me), null, Lists.CAP)));
  }

  boolean mayOffer(Ranker.Chosen candidate) {
    return explainer.canExplain(candidate.ranked())
        && exclusions.admits(candidate.ranked().node(), candidate.facts());
  }

  List<Supplier<Reason>> explain(List<Ranker.Chosen> candidates) {
    return explainer.explain(candidates);
  }

  float[] featuresOf(List<Ranker.Ranked> shortlist) {
    return features.of(shortlist);
  }

  /** The shortlist in a model's order. */
  List<Ranker.Ranked> rescored(List<Ranker.Ranked> shortlist, Scorer model) {
    float[] scores = model.score(featuresOf(shortlist));
    List<Ranker.Ranked> ranked = new ArrayList<>(scores.length);
    // The blend decides between those whom the trees cannot tell apart.
    for (int place : Order.of(scores)) {
      ranked.add(
          new Ranker.Ranked(
              shortlist.get(place).node(), shortlist.get(place).summary(), scores[place]));
    }
    return ranked;
  }

  @Override
  public void close() {
    evidence.close();
  }
}
