package kith.recommend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The first pass over one viewer's candidates: a fixed blend. Each signal is scaled so that the
 * viewer's best candidate by that signal has 1, which lets one set of weights serve any graph.
 */
final class Ranker {
  private static final Signal[] SIGNALS = Signal.values();

  /** Candidates that are looked up and scored in full, at the least. */
  private static final int SHORTLIST = 48;

  /** A candidate who exists, with their {@link Summary}. */
  record Ranked(int node, int summary, double score) {
    boolean isOpen() {
      return Summary.isOpen(summary);
    }
  }

  /** A candidate who may be shown. */
  record Chosen(Ranked ranked, Facts facts) {
    String key() {
      return facts.profile().id().key();
    }
  }

  private final Circle circle;
  private final Evidence evidence;
  private final float[] scales = new float[Signal.COUNT];
  private final float[] weights = new float[Signal.COUNT];

  Ranker(Circle circle, Evidence evidence) {
    this.circle = circle;
    this.evidence = evidence;
    for (Signal signal : SIGNALS) {
      float peak = evidence.peak(signal);
      scales[signal.column()] = peak == 0 ? 0 : 1 / peak;
      weights[signal.column()] = weight(signal) * scale(signal);
    }
  }

  private static float weight(Signal signal) {
    return switch (signal) {
      case FOLLOWS_YOU -> 1f;
      case FOLLOWED_BY -> 0.15f;
      case FOLLOWED_BY_FEW -> 0.4f;
      case SHARED_FOLLOWS -> 0.1f;
      case FOLLOWED_BY_FOLLOWERS -> 0.4f;
      case FOLLOWED_BY_SIMILAR -> 1f;
      case SHARED_CATEGORIES -> 0.02f;
    };
  }

  float scale(Signal signal) {
    return scales[signal.column()];
  }

  /**
   * {@code wanted} candidates that pass a test, if there are so many, best first. It looks deeper
   * for as long as the test refuses them.
   *
   * @param secondPass scores a shortlist afresh, and sorts it
   */
  List<Chosen> best(int wanted, UnaryOperator<List<Ranked>> secondPass, Predicate<Chosen> test) {
    for (int depth = Math.max(SHORTLIST, 2 * wanted); ; depth *= 4) {
      int[] nodes = evidence.best(depth, weights);
      List<Chosen> passed = first(wanted, secondPass.apply(ranked(nodes)), test);
      if (passed.size() == wanted || nodes.length < depth) {
        return passed;
      }
    }
  }

  /** The first few that pass a test. It asks for no more facts than it may need, many at once. */
  List<Chosen> first(int wanted, List<Ranked> ranked, Predicate<Chosen> test) {
    List<Chosen> passed = new ArrayList<>(wanted);
    for (int from = 0; from < ranked.size() && passed.size() < wanted; ) {
      List<Ranked> next =
          ranked.subList(from, Math.min(ranked.size(), from + wanted - passed.size()));
      from += next.size();
      int[] nodes = nodesOf(next);
      evidence.expectFacts(nodes);
      @Nullable Facts[] facts = circle.nodes.facts(nodes);
      for (int i = 0; i < facts.length; i++) {
        Facts known = facts[i];
        Chosen chosen = known == null ? null : new Chosen(next.get(i), known);
        if (chosen != null && test.test(chosen)) {
          passed.add(chosen);
        }
      }
    }
    return passed;
  }

  static int[] nodesOf(List<Ranked> ranked) {
    int[] nodes = new int[ranked.size()];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = ranked.get(i).node();
    }
    return nodes;
  }

  List<Ranked> shortlist(int depth) {
    return ranked(evidence.best(depth, weights));
  }

  private List<Ranked> ranked(int[] nodes) {
    int[] summaries = circle.summaries(nodes);
    List<Ranked> ranked = new ArrayList<>(nodes.length);
    float[] signals = new float[Signal.COUNT];
    for (int i = 0; i < nodes.length; i++) {
      if (summaries[i] != Summary.NOBODY) {
        signalsOf(nodes[i], Summary.isOpen(summaries[i]), signals);
        float score = 0;
        for (int c = 0; c < signals.length; c++) {
          score += weights[c] * signals[c];
        }
        insert(new Ranked(nodes[i], summaries[i], score), ranked);
      }
    }
    return ranked;
  }

  /** They come in order, but for equals and the private. */
  private void insert(Ranked next, List<Ranked> ranked) {
    if (ranked.isEmpty() || bestFirst(ranked.get(ranked.size() - 1), next) < 0) {
      ranked.add(next);
    } else {
      ranked.add(~Collections.binarySearch(ranked, next, this::bestFirst), next);
    }
  }

  private int bestFirst(Ranked one, Ranked other) {
    return one.score != other.score
        ? Double.compare(other.score, one.score)
        : circle.nodes.columns.compare(one.node, other.node);
  }

  /** By column, less those that would rest on a private candidate's own lists. */
  void signalsOf(int node, boolean open, float[] into) {
    evidence.values(node, into);
    if (!open) {
      for (Signal signal : SIGNALS) {
        if (signal.revealsCandidate()) {
          into[signal.column()] = 0;
        }
      }
    }
  }
}
