package kith.recommend;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Finds the strongest reason that a person would understand, whatever the ranker weighed. */
final class Explainer {
  private static final Signal[] STRONGEST_FIRST = {
    Signal.FOLLOWS_YOU,
    Signal.FOLLOWED_BY,
    Signal.SHARED_FOLLOWS,
    Signal.FOLLOWED_BY_SIMILAR,
    Signal.SHARED_CATEGORIES
  };

  private final Circle circle;
  private final Walk walk;
  private final Evidence evidence;

  Explainer(Circle circle, Walk walk, Evidence evidence) {
    this.circle = circle;
    this.walk = walk;
    this.evidence = evidence;
  }

  /** False where all that speaks for the candidate is something that the viewer may not be told. */
  boolean canExplain(Ranker.Ranked candidate) {
    return strongest(candidate) != null;
  }

  private @Nullable Signal strongest(Ranker.Ranked candidate) {
    for (Signal signal : STRONGEST_FIRST) {
      if (evidence.value(candidate.node(), signal) > 0
          && (candidate.isOpen() || !signal.revealsCandidate())) {
        return signal;
      }
    }
    return null;
  }

  Reason explain(Ranker.Ranked candidate) {
    return switch (requireNonNull(strongest(candidate))) {
      case FOLLOWS_YOU -> Reason.FOLLOWS_YOU;
      case FOLLOWED_BY -> followedBy(candidate.node());
      case SHARED_FOLLOWS -> bothFollow(candidate.node());
      case SHARED_CATEGORIES -> bothLike(candidate.node());
      default -> Reason.FOLLOWED_BY_SIMILAR;
    };
  }

  private Reason followedBy(int node) {
    int count = (int) evidence.value(node, Signal.FOLLOWED_BY);
    boolean exact =
        circle.hasEveryFollowee()
            && walk.outward.members().length == circle.followees.length
            && !walk.outward.mayMiss(node);
    int[] via = walk.outward.reaching(node, Math.min(count, Reason.MOST_NAMED));
    return Reason.followedBy(count, exact, via, circle);
  }

  private Reason bothFollow(int node) {
    int[] shared = walk.inward.reaching(node, Integer.MAX_VALUE);
    boolean exact =
        walk.inward.members().length == circle.ties.following().length
            && !walk.inward.mayMiss(node);
    return Reason.bothFollow(shared.length, exact, shared, circle);
  }

  private Reason bothLike(int node) {
    return Reason.sharedCategories(
        circle.named(new Fan(circle.categories, walk.likers).reaching(node, Integer.MAX_VALUE)));
  }
}
