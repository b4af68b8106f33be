package kith.recommend;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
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

  /**
   * A reason for each, to be made if it is shown. The people whom they name are found first, so
   * that the processor can fetch them all at once.
   */
  List<Supplier<Reason>> explain(List<Ranker.Chosen> candidates) {
    List<Supplier<Reason>> reasons = new ArrayList<>(candidates.size());
    IntList named = new IntArrayList(Reason.MOST_NAMED * candidates.size());
    for (Ranker.Chosen candidate : candidates) {
      int node = candidate.ranked().node();
      Signal signal = requireNonNull(strongest(candidate.ranked()));
      int[] via = via(node, signal);
      named.addElements(named.size(), via, 0, Math.min(via.length, Reason.MOST_NAMED));
      reasons.add(() -> reason(node, signal, via));
    }
    evidence.expectFacts(named.toIntArray());
    return reasons;
  }

  private Reason reason(int node, Signal signal, int[] via) {
    return switch (signal) {
      case FOLLOWS_YOU -> Reason.FOLLOWS_YOU;
      case FOLLOWED_BY -> followedBy(node, via);
      case SHARED_FOLLOWS -> bothFollow(node, via);
      case SHARED_CATEGORIES -> bothLike(node);
      default -> Reason.FOLLOWED_BY_SIMILAR;
    };
  }

  private int[] via(int node, Signal signal) {
    return switch (signal) {
      case FOLLOWED_BY -> walk.outward.reaching(node, Math.min(paths(node), Reason.MOST_NAMED));
      case SHARED_FOLLOWS -> walk.inward.reaching(node, Integer.MAX_VALUE);
      default -> new int[0];
    };
  }

  private int paths(int node) {
    return (int) evidence.value(node, Signal.FOLLOWED_BY);
  }

  private Reason followedBy(int node, int[] via) {
    boolean exact =
        circle.hasEveryFollowee()
            && walk.outward.members().length == circle.followees.length
            && !walk.outward.mayMiss(node);
    return Reason.followedBy(paths(node), exact, via, circle);
  }

  private Reason bothFollow(int node, int[] shared) {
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
