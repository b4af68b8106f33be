package kith.recommend;

/**
 * The people whose follows are most like a viewer's, strongest first. Each votes for whom they
 * follow.
 */
final class Voters {
  /** Those with the most evidence of shared follows, among whom voters are chosen. */
  static final int CANDIDATES = 300;

  private static final int MOST = 200;

  /**
   * So many vote however faint their likeness, or more where this many edges would pay for them.
   */
  private static final int FEWEST = 40;

  private static final int FAINT_EDGES = 2_000;

  /**
   * The rest need this cosine between their follows and the viewer's. Fainter ones are most of the
   * edges, and add little.
   */
  private static final double ALIKE = 0.08;

  private Voters() {}

  /**
   * @param following beside {@code candidates}
   * @param ownVote what someone with just the viewer's follows would get
   */
  static int[] among(int[] candidates, int[] following, double ownVote, Evidence evidence) {
    float[] votes = new float[candidates.length];

    int alike = 0;
    int edges = 1;
    for (int i = 0; i < votes.length; i++) {
      votes[i] = vote(evidence.value(candidates[i], Signal.SHARED_FOLLOWS), following[i]);

      alike += votes[i] >= ALIKE * ALIKE * ownVote ? 1 : 0;
      edges += Math.min(Lists.CAP, following[i]);
    }
    int faint = Math.max(FEWEST, FAINT_EDGES * votes.length / edges);
    int[] chosen = evidence.top.of(Math.min(MOST, Math.max(faint, alike)), votes, votes.length);
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = candidates[chosen[i]];
    }
    return chosen;
  }

  /** Like a squared cosine, this marks down those who follow everyone. */
  static float vote(float shared, long following) {
    return shared * shared / Math.max(1, following);
  }
}
